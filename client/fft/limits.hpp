// Measures how large an exponent a length can take.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "core/mersenne/ring.hpp"

namespace residuum::mersenne {

// That some round-off in a whole test passes the limit. The test then goes on at a longer length.
inline constexpr double kChanceOfRoundoffFault = 1e-3;

std::uint32_t prime_up_to(double bound);

using RingOfExponent = std::function<std::unique_ptr<Ring>(std::uint32_t)>;

// The largest prime exponent that keeps to that chance, from a guess at it.
std::uint32_t measure_limit(const RingOfExponent& make_ring, std::uint32_t guess,
                            double margin_bits = 0);

// On a random square and a product of distinct random numbers.
bool agrees_with_gmp(Ring& ring, std::uint32_t exponent);
bool passes_gerbicz_block(Ring& ring, std::uint32_t exponent);

}  // namespace residuum::mersenne
