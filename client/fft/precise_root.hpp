// Roots of unity and weights with bits to spare, so that a table's entry is rounded only once.
// They are made with integers alone, and so are the same on every platform.
#pragma once

#include <bit>
#include <complex>

#include "client/fft/number_types.hpp"

namespace residuum::mersenne {

// A fixed-point number. A product must lie between -8 and 8, and so must a dividend.
class Fixed {
 public:
  constexpr Fixed() = default;
  constexpr explicit Fixed(int whole) : units_(whole * kOne) {}
  static constexpr Fixed ratio(std::int64_t numerator, std::uint64_t denominator) {
    return of_units(numerator * kOne / static_cast<Units>(denominator));
  }
  // Exactly, if it is not tiny.
  static Fixed of(double value) {
    return of_units(static_cast<Units>(value * static_cast<double>(kOne)));
  }
  double nearest() const { return static_cast<double>(units_) / static_cast<double>(kOne); }

  constexpr Fixed operator-() const { return of_units(-units_); }
  constexpr Fixed operator+(Fixed other) const { return of_units(units_ + other.units_); }
  constexpr Fixed operator*(Fixed other) const {
    return of_units((units_ * other.units_ + kOne / 2) >> kFractionBits);
  }
  constexpr Fixed operator/(Fixed other) const { return of_units(units_ * kOne / other.units_); }

 private:
  __extension__ using Units = __int128;
  static constexpr int kFractionBits = 62;
  static constexpr Units kOne = Units{1} << kFractionBits;

  static constexpr Fixed of_units(Units units) {
    Fixed made;
    made.units_ = units;
    return made;
  }

  Units units_ = 0;
};

struct Precise {
  Fixed real;
  Fixed imag;

  Precise operator*(Fixed factor) const { return {real * factor, imag * factor}; }
  Precise less_one() const { return {real + Fixed(-1), imag}; }
  std::complex<double> nearest() const { return {real.nearest(), imag.nearest()}; }
};

// exp(-2 pi i k / n).
Precise precise_root(RootIndex index);
// 2^(phase / words), which must lie between 1/2 and 2.
Fixed precise_weight(std::int64_t phase, std::uint64_t words);

template <typename Real>
Limbs rounded(std::complex<double> value) {
  const std::array<Real, sizeof(Limbs) / sizeof(Real)> parts = {static_cast<Real>(value.real()),
                                                                static_cast<Real>(value.imag())};
  return std::bit_cast<Limbs>(parts);
}

}  // namespace residuum::mersenne
