#include "client/jobs/mersenne/trial/plan.hpp"

#include <algorithm>
#include <numeric>

#include "client/runtime/checks.hpp"
#include "core/base/narrow.hpp"
#include "core/base/primes.hpp"
#include "core/mersenne/trial/search.hpp"

namespace residuum::trial {

std::vector<std::uint32_t> live_classes(const Span& span) {
  std::vector<std::uint32_t> classes;
  for (std::uint32_t offset = 0; offset < std::min<Uint128>(kWheel, span.size()); ++offset) {
    const auto residue =
        static_cast<unsigned>(span.candidate(span.first + offset) % (Uint128{8} * 105));
    if ((residue % 8 == 1 || residue % 8 == 7) && std::gcd(residue, 105U) == 1)
      classes.push_back(offset);
  }
  return classes;
}

std::array<std::uint32_t, 4> limbs_of(Uint128 number) {
  std::array<std::uint32_t, 4> limbs{};
  for (std::uint32_t& limb : limbs) {
    limb = static_cast<std::uint32_t>(number % (1U << kLimbBits));
    number >>= kLimbBits;
  }
  return limbs;
}

unsigned limbs_for(unsigned level) {
  constexpr unsigned kSpareBits = 5;
  return level < 3 * kLimbBits - kSpareBits ? 3 : 4;
}

std::vector<SievePrime> sieve_primes(std::uint32_t exponent, std::uint32_t most) {
  std::vector<SievePrime> primes;
  for_each_prime(11, most, [&](std::uint64_t prime) {
    if (prime == exponent) return;
    const std::uint64_t twice = 2 * std::uint64_t{exponent} % prime;
    const std::uint64_t per_candidate = prime - power_modulo(twice * kWheel, prime - 2, prime);
    primes.push_back({to_uint32(prime), to_uint32((std::uint64_t{1} << 32) / prime),
                      to_uint32(per_candidate * twice % prime), to_uint32(per_candidate)});
  });
  return primes;
}

std::span<const SievePrime> primes_for(const Span& span, std::span<const SievePrime> all,
                                       std::uint64_t most) {
  const Uint128 last = std::min<Uint128>(most, span.candidate(span.first) - 1);
  return {all.begin(), std::ranges::partition_point(
                           all, [&](const SievePrime& entry) { return entry.prime <= last; })};
}

Powering powering_for(const Span& span, unsigned rarity, unsigned limbs) {
  // A seventh bit would take as long by division as by a squaring.
  constexpr unsigned kTopBits = 6;
  const unsigned level = level_of(span.candidate(span.first));
  const unsigned squarings = std::max(level_of(span.exponent) + 1, kTopBits) - kTopBits;
  return {span.exponent, squarings, level, limbs * kLimbBits + (span.exponent >> squarings) - level,
          ((1U << kLimbBits) - 1) >> std::min(rarity, kLimbBits)};
}

std::vector<Uint128> witnesses_among(std::vector<Uint128> hits, const Span& span, unsigned rarity) {
  for (const Uint128 hit : hits) {
    if (!span.holds(hit) ||
        remainder_of(span.exponent, hit) > (hit >> std::min(rarity, kLimbBits)) + 1)
      throw FailedCheck(Fault::kRepeat, "the device found a witness that is none");
  }
  std::erase_if(hits, [&](Uint128 hit) { return !is_witness(span.exponent, hit, rarity); });
  std::ranges::sort(hits);
  return hits;
}

}  // namespace residuum::trial
