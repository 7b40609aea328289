// Complex roots of unity in extended precision, so that a table's entry is rounded only once.
#pragma once

#include <bit>
#include <complex>
#include <numbers>

#include "client/fft/number_types.hpp"

namespace residuum::mersenne {

using Precise = std::complex<long double>;

// exp(-2 pi i k / n). Whole quarter turns are taken exactly, which keeps the symmetries exact.
inline Precise precise_root(RootIndex index) {
  const auto [k, n] = index;
  const std::uint64_t quarters = (4 * (k % n) + n / 2) / n;
  const long double rest = 4.0L * (k % n) - static_cast<long double>(quarters * n);
  Precise root = std::polar(1.0L, -rest / n * std::numbers::pi_v<long double> / 2);
  for (std::uint64_t i = 0; i < quarters; ++i) root = {root.imag(), -root.real()};
  return root;
}

template <typename Real>
Limbs rounded(Precise value) {
  const std::array<Real, sizeof(Limbs) / sizeof(Real)> parts = {static_cast<Real>(value.real()),
                                                                static_cast<Real>(value.imag())};
  return std::bit_cast<Limbs>(parts);
}

}  // namespace residuum::mersenne
