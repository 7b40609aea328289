#include "core/mersenne/trial/search.hpp"

#include "core/base/primes.hpp"

namespace residuum::trial {
namespace {

// Whether a small prime divides a candidate repeats with that prime, so each is tried on the first
// few alone.
std::vector<bool> has_small_factor(const Span& span) {
  constexpr std::uint64_t kLargestTried = 500;
  std::vector<bool> is_struck(static_cast<std::size_t>(span.size()));
  for_each_prime(3, kLargestTried, [&](std::uint64_t prime) {
    if (prime >= span.candidate(span.first)) return;
    for (std::size_t first = 0; first < prime; ++first) {
      if (span.candidate(span.first + first) % prime != 0) continue;
      for (std::size_t i = first; i < is_struck.size(); i += prime) is_struck[i] = true;
    }
  });
  return is_struck;
}

}  // namespace

Uint128 remainder_of(std::uint32_t exponent, Uint128 candidate) {
  mpz_class power = 2;
  mpz_powm_ui(power.get_mpz_t(), power.get_mpz_t(), exponent, to_mpz(candidate).get_mpz_t());
  return to_uint128(power);
}

// GMP starts with the Baillie-PSW test, which no composite is known to pass.
bool is_witness(std::uint32_t exponent, Uint128 candidate, unsigned rarity) {
  return (candidate % 8 == 1 || candidate % 8 == 7) &&
         remainder_of(exponent, candidate) <= candidate >> rarity &&
         mpz_probab_prime_p(to_mpz(candidate).get_mpz_t(), 1) != 0;
}

std::vector<Uint128> witnesses_in(const Span& span, unsigned rarity) {
  const std::vector<bool> is_struck = has_small_factor(span);
  std::vector<Uint128> found;
  for (std::size_t i = 0; i < is_struck.size(); ++i) {
    if (is_struck[i]) continue;
    const Uint128 candidate = span.candidate(span.first + i);
    if (is_witness(span.exponent, candidate, rarity)) found.push_back(candidate);
  }
  return found;
}

}  // namespace residuum::trial
