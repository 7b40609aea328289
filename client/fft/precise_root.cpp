#include "client/fft/precise_root.hpp"

#include <array>

namespace residuum::mersenne {
namespace {

constexpr Fixed kQuarterPi = Fixed::ratio(0x6487'ED51'10B4'611A, 1ULL << 63);
constexpr Fixed kLogOfTwo = Fixed::ratio(0x58B9'0BFB'E8E7'BCD6, 1ULL << 63);

constexpr auto kInverseFactorials = [] {
  std::array<Fixed, 20> inverses;
  std::uint64_t factorial = 1;
  for (std::size_t n = 0; n < inverses.size(); factorial *= ++n)
    inverses.at(n) = Fixed::ratio(1, factorial);
  return inverses;
}();

// The sum of x^j / (first + step j)!, for x between -0.7 and 0.7.
Fixed taylor_series(Fixed x, std::size_t first, std::size_t step) {
  Fixed sum;
  for (std::size_t j = kInverseFactorials.size() / step; j-- > 0;)
    sum = sum * x + kInverseFactorials.at(first + step * j);
  return sum;
}

}  // namespace

// Whole quarter turns and the sign are taken exactly, which keeps the symmetries exact.
Precise precise_root(RootIndex index) {
  const auto [k, n] = index;
  const std::uint64_t quarters = (4 * (k % n) + n / 2) / n;
  const auto rest = static_cast<std::int64_t>(4 * (k % n) - quarters * n);
  const Fixed angle = Fixed::ratio(2 * std::abs(rest), n) * kQuarterPi;
  const Fixed minus_square = -(angle * angle);
  const Fixed sine = angle * taylor_series(minus_square, 1, 2);
  Precise root = {taylor_series(minus_square, 0, 2), rest < 0 ? sine : -sine};
  for (std::uint64_t i = 0; i < quarters; ++i) root = {root.imag, -root.real};
  return root;
}

Fixed precise_weight(std::int64_t phase, std::uint64_t words) {
  return phase == 0 ? Fixed(1) : taylor_series(Fixed::ratio(phase, words) * kLogOfTwo, 0, 1);
}

}  // namespace residuum::mersenne
