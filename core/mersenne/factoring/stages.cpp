#include "core/mersenne/factoring/stages.hpp"

#include <cmath>

#include "core/base/narrow.hpp"
#include "core/base/primes.hpp"

namespace residuum::mersenne {
namespace {

std::uint64_t order_of_two(std::uint64_t prime, const std::vector<std::uint32_t>& small_primes) {
  std::uint64_t order = prime - 1;
  auto unfactored = static_cast<std::uint32_t>(order);
  const auto divide_out = [&](std::uint32_t factor) {
    while (unfactored % factor == 0) unfactored /= factor;
    while (order % factor == 0 && power_modulo(2, order / factor, prime) == 1) order /= factor;
  };
  for (const std::uint32_t factor : small_primes) {
    if (factor * factor > unfactored) break;
    if (unfactored % factor == 0) divide_out(factor);
  }
  if (unfactored > 1) divide_out(unfactored);
  return order;
}

}  // namespace

// A prime enters once for each k at which its k-th power is at most b1.
mpz_class stage_one_power(std::uint32_t exponent, std::uint64_t b1) {
  mpz_class power = 2 * mpz_class(exponent);
  for (unsigned k = 1; b1 >> k > 0; ++k) {
    mpz_class primes = to_uint32(b1);
    mpz_root(primes.get_mpz_t(), primes.get_mpz_t(), k);
    mpz_primorial_ui(primes.get_mpz_t(), primes.get_ui());
    power *= primes;
  }
  return power;
}

std::vector<std::uint32_t> orders_of_two(std::uint32_t exponent, StageBounds bounds) {
  std::vector<std::uint32_t> small_primes;
  for_each_prime(2, static_cast<std::uint64_t>(std::sqrt(bounds.b2)), [&](std::uint64_t prime) {
    small_primes.push_back(static_cast<std::uint32_t>(prime));
  });
  std::vector<std::uint32_t> orders;
  for_each_prime(bounds.b1 + 1, bounds.b2, [&](std::uint64_t prime) {
    const std::uint64_t order = order_of_two(prime, small_primes);
    if (order < exponent - 1) orders.push_back(static_cast<std::uint32_t>(order));
  });
  std::ranges::sort(orders);
  orders.erase(std::unique(orders.begin(), orders.end()), orders.end());
  return orders;
}

}  // namespace residuum::mersenne
