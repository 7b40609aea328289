#include "core/factoring/stages.hpp"

#include <cmath>
#include <utility>

#include "core/mersenne/residue.hpp"
#include "core/primes.hpp"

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

// Of x^q - 1 over the primes of stage 2.
mpz_class plain_product(const mpz_class& x, StageBounds bounds, const mpz_class& divisor) {
  std::vector<mpz_class> by_gap = {1, x % divisor};
  std::uint64_t place = bounds.b1;
  mpz_class power;
  mpz_powm_ui(power.get_mpz_t(), by_gap[1].get_mpz_t(), place, divisor.get_mpz_t());
  mpz_class product = 1;
  for_each_prime(bounds.b1 + 1, bounds.b2, [&](std::uint64_t prime) {
    const std::uint64_t gap = prime - std::exchange(place, prime);
    while (by_gap.size() <= gap) {
      mpz_class next = by_gap.back() * by_gap[1] % divisor;
      by_gap.push_back(std::move(next));
    }
    power = power * by_gap[gap] % divisor;
    product = product * (power - 1) % divisor;
  });
  return product;
}

}  // namespace

// A prime enters once for each k at which its k-th power is at most b1.
mpz_class stage_one_power(std::uint32_t exponent, std::uint64_t b1) {
  mpz_class power = 2 * mpz_class(exponent);
  for (unsigned k = 1; b1 >> k > 0; ++k) {
    mpz_class primes = b1;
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

// x is a power of 3 and so a unit: it adds nothing to the gcd.
Inversion invert(const mpz_class& x, const Number& number) {
  const mpz_class cofactor = number.cofactor();
  // The device may be waiting, and a division of a whole product takes seconds.
  const auto shortened = [&](const mpz_class& product) -> mpz_class {
    return reduce(product, number.exponent) % cofactor;
  };
  const mpz_class both = shortened(x * (x - 1));
  Inversion found;
  mpz_class inverse;
  mpz_gcdext(found.gcd.get_mpz_t(), inverse.get_mpz_t(), nullptr, both.get_mpz_t(),
             cofactor.get_mpz_t());
  if (found.gcd == 1) found.with_its_inverse = shortened(inverse * (x - 1) + x);
  return found;
}

// What was found is short, so the plain product is quick modulo that.
Findings findings_of(const mpz_class& product, const mpz_class& x, StageBounds bounds,
                     const Number& number) {
  const mpz_class cofactor = number.cofactor();
  const mpz_class found = gcd(product, cofactor);
  if (found == 1) return {found, std::nullopt};
  const mpz_class plain = gcd(plain_product(x, bounds, found), found);
  const mpz_class rest = found / plain;
  if (rest == 1 || rest == cofactor) return {plain, std::nullopt};
  return {plain, rest};
}

}  // namespace residuum::mersenne
