#include "client/fft/precise_root.hpp"

#include <gmock/gmock.h>
#include <gmpxx.h>

namespace residuum::mersenne {
namespace {

constexpr unsigned kBits = 200;
constexpr std::uint64_t kOrder = 15 << 18;

mpf_class exactly(Fixed value) {
  const double leading = value.nearest();
  return {mpf_class(leading, kBits) + (value + Fixed::of(-leading)).nearest(), kBits};
}

struct Complex {
  mpf_class real{0, kBits};
  mpf_class imag{0, kBits};

  Complex operator*(const Complex& other) const {
    return {{real * other.real - imag * other.imag, kBits},
            {real * other.imag + imag * other.real, kBits}};
  }
};

Complex power_of(Complex base, std::uint64_t exponent) {
  Complex power{{1, kBits}};
  for (; exponent > 0; exponent /= 2, base = base * base) {
    if (exponent % 2 != 0) power = power * base;
  }
  return power;
}

// A solution of z^kOrder = target, by Newton's method from a double's guess.
Complex root_of(double target, std::complex<double> guess) {
  Complex root{{guess.real(), kBits}, {guess.imag(), kBits}};
  for (int step = 0; step < 4; ++step) {
    const Complex power = power_of(root, kOrder);
    root = root * Complex{{1 - (power.real / target - 1) / double{kOrder}, kBits},
                          {-power.imag / target / double{kOrder}, kBits}};
  }
  return root;
}

double distance(Fixed value, const mpf_class& right) {
  return std::abs(mpf_class(exactly(value) - right).get_d());
}

TEST(PreciseRoot, HasSixBitsMoreThanADouble) {
  const Complex first = root_of(1, std::polar(1.0, -2 * std::numbers::pi / kOrder));
  for (std::uint64_t k = 0; k < kOrder; k += 1021) {
    const Complex right = power_of(first, k);
    const Precise root = precise_root({k, kOrder});
    ASSERT_LT(std::max(distance(root.real, right.real), distance(root.imag, right.imag)), 0x1p-60)
        << k;
  }
}

TEST(PreciseRoot, SoHasAWeight) {
  const Complex first = root_of(2, std::exp2(1.0 / kOrder));
  for (std::int64_t phase = 0; phase < std::int64_t{kOrder}; phase += 1021) {
    const mpf_class right = power_of(first, static_cast<std::uint64_t>(phase)).real;
    ASSERT_LT(distance(precise_weight(phase, kOrder), right), 0x1p-59) << phase;
    ASSERT_LT(distance(precise_weight(-phase, kOrder), 1 / right), 0x1p-60) << phase;
  }
}

TEST(PreciseRoot, SymmetriesAreExact) {
  EXPECT_EQ(precise_root({1, 4}).nearest(), std::complex(0.0, -1.0));
  for (std::uint64_t k = 0; k < 480; ++k) {
    EXPECT_EQ(precise_root({k, 480}).nearest(), conj(precise_root({480 - k, 480}).nearest())) << k;
  }
}

}  // namespace
}  // namespace residuum::mersenne
