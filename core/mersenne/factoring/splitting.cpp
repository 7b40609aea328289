#include "core/mersenne/factoring/splitting.hpp"

#include <algorithm>
#include <optional>

#include "core/base/integer.hpp"
#include "core/base/narrow.hpp"
#include "core/base/primes.hpp"

namespace residuum::mersenne {
namespace {

// Looks for a power of a base that is 1 modulo some of the primes of `composite`, but not all.
class Splitter {
 public:
  Splitter(mpz_class composite, std::uint32_t exponent, std::uint64_t bound)
      : composite_(std::move(composite)), exponent_(exponent), bound_(bound) {}

  // A base fails only if its order is the same modulo each prime, with a chance of at most a half.
  std::optional<mpz_class> find_divisor() const {
    constexpr unsigned kLastBase = 40;
    for (unsigned base = 3; base <= kLastBase; ++base) {
      const mpz_class start = power(base, exponent_);
      mpz_class common = gcd(raised(start, 2, bound_) - 1, composite_);
      if (common == 1 && base == 3) break;
      if (common == 1) continue;
      if (common != composite_) return common;
      if (auto divisor = bisect(start, 2, bound_)) return divisor;
    }
    return std::nullopt;
  }

 private:
  // The order of `value` has no primes but those from `least` to `most`. Raising it to one half of
  // them leaves an order that has only the other half.
  std::optional<mpz_class> bisect(const mpz_class& value, std::uint64_t least,
                                  std::uint64_t most) const {
    if (value == 1) return std::nullopt;
    if (mpz_class common = gcd(value - 1, composite_); common != 1) return common;
    if (least == most) return bisect(power(value, to_mpz(least)), least, most);
    const std::uint64_t middle = least + (most - least) / 2;
    if (auto divisor = bisect(raised(value, least, middle), middle + 1, most)) return divisor;
    return bisect(raised(value, middle + 1, most), least, middle);
  }

  // To each prime of the range, as often as it divides 2 lcm(1, ..., bound).
  mpz_class raised(mpz_class value, std::uint64_t least, std::uint64_t most) const {
    constexpr std::size_t kLimbsAtOnce = 64;
    mpz_class pending = least == 2 ? 2 : 1;
    for_each_prime(least, most, [&](std::uint64_t prime) {
      for (std::uint64_t rest = bound_; rest >= prime; rest /= prime) pending *= to_uint32(prime);
      if (mpz_size(pending.get_mpz_t()) < kLimbsAtOnce) return;
      value = power(value, pending);
      pending = 1;
    });
    return power(value, pending);
  }

  mpz_class power(mpz_class base, const mpz_class& times) const {
    mpz_powm(base.get_mpz_t(), base.get_mpz_t(), times.get_mpz_t(), composite_.get_mpz_t());
    return base;
  }

  mpz_class composite_;
  std::uint32_t exponent_;
  std::uint64_t bound_;
};

}  // namespace

std::vector<mpz_class> split(const mpz_class& found, std::uint32_t exponent, std::uint64_t bound) {
  if (found == 1) return {};
  if (is_probable_prime(found)) return {found};
  const auto divisor = Splitter(found, exponent, bound).find_divisor();
  if (!divisor) return {found};
  std::vector<mpz_class> factors = split(*divisor, exponent, bound);
  std::ranges::move(split(found / *divisor, exponent, bound), std::back_inserter(factors));
  std::ranges::sort(factors);
  return factors;
}

bool is_probable_prime(const mpz_class& value) {
  constexpr int kRounds = 25;
  return mpz_probab_prime_p(value.get_mpz_t(), kRounds) != 0;
}

}  // namespace residuum::mersenne
