#include "core/mersenne/factoring/gcds.hpp"

#include <utility>

#include "core/base/digest.hpp"
#include "core/base/integer.hpp"
#include "core/base/narrow.hpp"
#include "core/base/primes.hpp"
#include "core/mersenne/factoring/pairing.hpp"
#include "core/mersenne/factoring/splitting.hpp"
#include "core/mersenne/residue.hpp"
#include "core/platform/random.hpp"

namespace residuum::mersenne {
namespace {

// Both numbers are multiplied by this, which every remainder then keeps as a factor. After an error
// it is gone, and so are the factors that were sought.
mpz_class random_prime() {
  mpz_class prime = to_mpz(platform::secret_random() >> 4 | std::uint64_t{1} << 60);
  mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
  return prime;
}

std::optional<mpz_class> without_prime(const mpz_class& multiple, const mpz_class& prime,
                                       const mpz_class& a, const mpz_class& b) {
  mpz_class common = multiple / prime;
  const bool is_sound =
      multiple != 0 && multiple % prime == 0 && a % common == 0 && b % common == 0;
  return is_sound ? std::optional(std::move(common)) : std::nullopt;
}

// The device may be waiting, and a division of a whole product takes seconds.
mpz_class modulo_cofactor(const mpz_class& product, const Number& number) {
  return reduce(product, number.exponent) % number.cofactor();
}

std::vector<mpz_class> proper_factors(const mpz_class& found, std::uint64_t bound,
                                      const Number& number) {
  std::vector<mpz_class> factors = split(found, number.exponent, bound);
  if (found != number.cofactor()) return factors;
  std::erase_if(factors,
                [&](const mpz_class& part) { return part == found || !is_probable_prime(part); });
  return factors;
}

// Of x^q - 1 over the primes of stage 2.
mpz_class plain_product(const mpz_class& x, StageBounds bounds, const mpz_class& divisor) {
  std::vector<mpz_class> by_gap = {1, x % divisor};
  std::uint64_t place = bounds.b1;
  mpz_class power;
  mpz_powm_ui(power.get_mpz_t(), by_gap[1].get_mpz_t(), to_uint32(place), divisor.get_mpz_t());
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

std::optional<mpz_class> checked_gcd(const mpz_class& a, const mpz_class& b) {
  const mpz_class prime = random_prime();
  return without_prime(gcd(a * prime, b * prime), prime, a, b);
}

std::optional<Findings> findings_in(const mpz_class& value, std::uint64_t bound,
                                    const Number& number) {
  const auto found = checked_gcd(value, number.cofactor());
  if (!found) return std::nullopt;
  return Findings{*found, std::nullopt, proper_factors(*found, bound, number)};
}

// What was found is short, so the plain product is quick modulo that, and can be formed twice.
std::optional<Findings> findings_of_pairing(const mpz_class& product, const mpz_class& x,
                                            StageBounds bounds, const Number& number) {
  auto findings = findings_in(product, bounds.b2 + kGiantStep, number);
  if (!findings || findings->gcd == 1) return findings;
  const mpz_class found = findings->gcd;
  const auto plain = checked_gcd(plain_product(x, bounds, found), found);
  if (!plain || plain != checked_gcd(plain_product(x, bounds, found), found)) return std::nullopt;
  findings->gcd = *plain;
  const mpz_class rest = found / *plain;
  if (rest != 1 && rest != number.cofactor()) findings->extra_factor = rest;
  return findings;
}

// x is a power of 3 and so a unit: it adds nothing to the gcd.
std::optional<Inversion> invert(const mpz_class& x, std::uint64_t b1, const Number& number) {
  const mpz_class prime = random_prime();
  const mpz_class both = modulo_cofactor(x * (x - 1), number) * prime;
  const mpz_class multiple_of_cofactor = number.cofactor() * prime;
  mpz_class multiple;
  mpz_class inverse;
  mpz_gcdext(multiple.get_mpz_t(), inverse.get_mpz_t(), nullptr, both.get_mpz_t(),
             multiple_of_cofactor.get_mpz_t());
  const auto found = without_prime(multiple, prime, x - 1, number.cofactor());
  if (!found) return std::nullopt;
  Inversion inversion{{*found, std::nullopt, proper_factors(*found, b1, number)}, 0};
  if (*found > 1) return inversion;
  inversion.with_its_inverse = modulo_cofactor(inverse * (x - 1) + x, number);
  if (!is_sum_with_inverse(inversion.with_its_inverse, x, number)) return std::nullopt;
  return inversion;
}

bool is_sum_with_inverse(const mpz_class& sum, const mpz_class& x, const Number& number) {
  return modulo_cofactor(x * (sum - x), number) == 1;
}

}  // namespace residuum::mersenne
