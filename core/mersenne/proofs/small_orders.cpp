#include "core/mersenne/proofs/small_orders.hpp"

#include <bit>
#include <map>

#include "core/base/integer.hpp"
#include "core/base/narrow.hpp"
#include "core/base/primes.hpp"
#include "core/mersenne/residue.hpp"
#include "core/mersenne/work.hpp"

namespace residuum::mersenne {
namespace {

constexpr std::uint64_t kOrderBound = std::uint64_t{1} << 36;
constexpr std::uint64_t kCofactorOrderBound = std::uint64_t{1} << 32;
// What the two searches take on one core. For a small number, more squarings are quicker.
constexpr double kSecondsPerCandidate = 2e-9;
constexpr double kCofactorSearchSeconds = 40;

// Montgomery's arithmetic, since the searches spend their time here. The modulus is odd, and below
// 2^62.
bool divides_mersenne(std::uint64_t modulus, std::uint32_t exponent) {
  std::uint64_t inverse = (3 * modulus) ^ 2;
  for (int step = 0; step < 4; ++step) inverse *= 2 - modulus * inverse;
  const std::uint64_t one = -modulus % modulus;
  std::uint64_t power = one;
  for (std::uint32_t bit = std::bit_floor(exponent); bit > 0; bit /= 2) {
    const Uint128 product = Uint128{power} * ((exponent & bit) != 0 ? 2 * power : power);
    const auto high = static_cast<std::uint64_t>(product >> 64);
    const std::uint64_t multiple = static_cast<std::uint64_t>(product) * inverse;
    const auto excess = static_cast<std::uint64_t>(Uint128{multiple} * modulus >> 64);
    power = high - excess + (high < excess ? modulus : 0);
  }
  return power == one;
}

// Each divisor d with Euler's phi(d), which is about the length of Phi_d(2) in bits.
std::map<std::uint32_t, std::uint32_t> totients_of_divisors(std::uint32_t value) {
  std::map<std::uint32_t, std::uint32_t> totients;
  for (std::uint32_t d = 1; d * d <= value; ++d) {
    if (value % d == 0) totients.insert({{d, d}, {value / d, value / d}});
  }
  for (const auto& [d, totient] : totients) {
    for (auto& [multiple, its_totient] : totients) {
      if (multiple > d && multiple % d == 0) its_totient -= totient;
    }
  }
  return totients;
}

// N - 1 is twice the product of Phi_d(2) over the divisors d of p - 1. A prime's power in it is
// that in the first 2^d - 1 that it divides, times that in p - 1.
mpz_class orders_modulo_mersenne(std::uint32_t exponent) {
  constexpr double kAlwaysWholeBits = 64;
  mpz_class orders = 2;
  for (const auto& [d, totient] : totients_of_divisors(exponent - 1)) {
    const double search_seconds = kSecondsPerCandidate * kOrderBound / d;
    if (totient <= kAlwaysWholeBits || totient * gmp_squaring_seconds(exponent) <= search_seconds) {
      orders = lcm(orders, modulus(d));
      continue;
    }
    for (const std::uint64_t prime : small_factors_of_mersenne(d, kOrderBound)) {
      for (mpz_class power = to_mpz(prime); Number{d}.has_factor(power); power *= to_mpz(prime))
        orders = lcm(orders, power);
    }
  }
  return orders * (exponent - 1);
}

// With F the known part and C the cofactor, whatever divides C - 1 also divides N - F.
mpz_class orders_modulo_cofactor(const Number& number) {
  if (number.exponent * gmp_squaring_seconds(number.exponent) <= kCofactorSearchSeconds)
    return number.cofactor() - 1;
  const mpz_class known_part = number.known_part();
  const auto divides = [&](const mpz_class& divisor) {
    mpz_class power = 2;
    mpz_powm_ui(power.get_mpz_t(), power.get_mpz_t(), number.exponent, divisor.get_mpz_t());
    return (power - 1 - known_part) % divisor == 0;
  };
  mpz_class orders = 1;
  for_each_prime(2, kCofactorOrderBound, [&](std::uint64_t prime) {
    const std::uint64_t wanted =
        (mpz_fdiv_ui(known_part.get_mpz_t(), to_uint32(prime)) + 1) % prime;
    if (power_modulo(2, number.exponent, prime) != wanted) return;
    for (mpz_class power = to_mpz(prime); divides(power); power *= to_mpz(prime))
      orders *= to_mpz(prime);
  });
  return orders;
}

}  // namespace

mpz_class small_orders(const Number& number) {
  return number.known_factors.empty() ? orders_modulo_mersenne(number.exponent)
                                      : orders_modulo_cofactor(number);
}

// The candidates are 1 + k step. A sieve spares most of them the power.
std::vector<std::uint64_t> small_factors_of_mersenne(std::uint32_t d, std::uint64_t bound) {
  constexpr std::uint64_t kSegment = 1 << 15;
  constexpr std::uint64_t kSieveBound = 1 << 11;
  const std::uint64_t step = d % 2 == 0 ? d : 2 * std::uint64_t{d};
  std::vector<std::uint64_t> factors;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> next_multiples;
  for_each_prime(3, kSieveBound, [&](std::uint64_t prime) {
    if (step % prime == 0) return;
    const std::uint64_t k = prime - power_modulo(step, prime - 2, prime);
    next_multiples.emplace_back(prime, 1 + k * step == prime ? k + prime : k);
  });
  const std::uint64_t stop = (bound - 2) / step + 1;
  for (std::uint64_t first = 1; first < stop; first += kSegment) {
    const std::uint64_t count = std::min(kSegment, stop - first);
    std::vector<std::uint8_t> is_composite(count);
    std::uint8_t* const marks = is_composite.data();
    for (auto& [prime, k] : next_multiples) {
      const std::uint64_t stride = prime;
      std::uint64_t i = k - first;
      for (; i < count; i += stride) marks[i] = 1;
      k = first + i;
    }
    for (std::uint64_t i = 0; i < count; ++i) {
      const std::uint64_t candidate = 1 + (first + i) * step;
      if (marks[i] == 0 && divides_mersenne(candidate, d) && is_prime(candidate))
        factors.push_back(candidate);
    }
  }
  return factors;
}

}  // namespace residuum::mersenne
