#include "client/fft/gaussian_field.hpp"

#include <cstdlib>
#include <numeric>
#include <stdexcept>

#include "core/base/integer.hpp"

namespace residuum::mersenne {
namespace {

constexpr std::uint64_t kDigits = 2048;

}  // namespace

GaussianField::GaussianField(std::uint64_t prime, std::uint64_t order)
    : prime_(prime), order_(order) {
  Element step = find_generator();
  for (std::uint64_t place = 1; place < order_; place *= kDigits) {
    std::vector<Element>& powers = powers_.emplace_back(1, Element{1, 0});
    while (powers.size() < kDigits) powers.push_back(times(powers.back(), step));
    step = times(powers.back(), step);
  }
}

GaussianField::Element GaussianField::plus(Element a, Element b) const {
  const auto reduced = [&](std::uint64_t sum) { return sum < prime_ ? sum : sum - prime_; };
  return {reduced(a.x + b.x), reduced(a.y + b.y)};
}

GaussianField::Element GaussianField::minus(Element a, Element b) const {
  return plus(a, {prime_ - b.x, prime_ - b.y});
}

GaussianField::Element GaussianField::times(Element a, Element b) const {
  return plus({product(a.x, b.x), product(a.x, b.y)},
              {prime_ - product(a.y, b.y), product(a.y, b.x)});
}

GaussianField::Element GaussianField::power(Element base, std::uint64_t exponent) const {
  Element result{1, 0};
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 != 0) result = times(result, base);
    base = times(base, base);
  }
  return result;
}

GaussianField::Element GaussianField::reciprocal(std::int64_t integer) const {
  const Element positive =
      power({static_cast<std::uint64_t>(std::abs(integer)) % prime_, 0}, prime_ - 2);
  return integer > 0 ? positive : minus({}, positive);
}

GaussianField::Element GaussianField::root(std::uint64_t k, std::uint64_t n) const {
  if (order_ % n != 0) throw std::invalid_argument("there is no root of that order");
  std::uint64_t exponent = k % n * (order_ / n);
  Element result{1, 0};
  for (const std::vector<Element>& powers : powers_) {
    result = times(result, powers[exponent % kDigits]);
    exponent /= kDigits;
  }
  return result;
}

std::uint64_t GaussianField::product(std::uint64_t a, std::uint64_t b) const {
  return static_cast<std::uint64_t>(Uint128{a} * b % prime_);
}

// The group has (p - 1) (p + 1) elements. The roots whose order divides the first factor are real.
GaussianField::Element GaussianField::find_generator() const {
  const std::uint64_t real_order = std::gcd(order_, prime_ / 2);
  const Element over_root_two = power(reciprocal(2), (prime_ + 1) / 4);
  const Element eighth_turn = times(over_root_two, {1, prime_ - 1});
  for (std::uint64_t x = 2;; ++x) {
    const Element candidate =
        power(power({x, 1}, (prime_ - 1) / real_order), (prime_ + 1) / (order_ / real_order));
    const auto lacks = [&](std::uint64_t factor) {
      return order_ % factor == 0 && power(candidate, order_ / factor) == Element{1, 0};
    };
    if (power(candidate, order_ / 8) == eighth_turn && !lacks(3) && !lacks(5) && !lacks(7))
      return candidate;
  }
}

}  // namespace residuum::mersenne
