// What the fast code of the GPU and of the CPU share: the classes, the sieve's primes, and the
// steps of a power.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/mersenne/trial/range.hpp"

namespace residuum::trial {

// Of the classes of k modulo this, 96 have candidates that are 1 or 7 modulo 8, and prime to 105.
inline constexpr std::uint32_t kWheel = 420;
inline constexpr unsigned kLimbBits = 30;
// Deeper gains an H100 under 1%, and the primes' table would outgrow the cache of a small GPU.
inline constexpr std::uint32_t kMaxSievePrime = 1'500'000;

// Those classes, as offsets from the span's first k.
std::vector<std::uint32_t> live_classes(const Span& span);

std::array<std::uint32_t, 4> limbs_of(Uint128 number);
// Enough for every candidate of the level.
unsigned limbs_for(unsigned level);

// The place within a class that the prime strikes is a sum of multiples of the last two.
struct SievePrime {
  std::uint32_t prime;
  std::uint32_t reciprocal;     // 2^32 / prime.
  std::uint32_t per_class;      // -1 / kWheel.
  std::uint32_t per_candidate;  // -1 / (2 p kWheel), for the first candidate of the span.
};

// All from 11 on, but for the exponent itself.
std::vector<SievePrime> sieve_primes(std::uint32_t exponent, std::uint32_t most);
// Those that are up to `most`, and cannot be candidates of the span themselves.
std::span<const SievePrime> primes_for(const Span& span, std::span<const SievePrime> all,
                                       std::uint64_t most);

// The top bits of the exponent are had by long division, and the others by squaring.
struct Powering {
  std::uint32_t exponent;
  std::uint32_t squarings;
  std::uint32_t level;
  std::uint32_t doublings;      // Of 2^level, which give Montgomery's form of the first power.
  std::uint32_t most_fraction;  // A witness's remainder is at most this many 2^-30ths of it.
};

// The span lies within one level.
Powering powering_for(const Span& span, unsigned rarity, unsigned limbs);

// Keeps the witnesses among the candidates that fast code has reported, in rising order. Throws
// FailedCheck for one that it should not have reported.
std::vector<Uint128> witnesses_among(std::vector<Uint128> hits, const Span& span, unsigned rarity);

}  // namespace residuum::trial
