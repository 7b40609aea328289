// The plain reference.
#pragma once

#include <vector>

#include "core/mersenne/trial/range.hpp"

namespace residuum::trial {

// 2^p mod q.
Uint128 remainder_of(std::uint32_t exponent, Uint128 candidate);

// Whether it is a prime, 1 or 7 modulo 8, with a remainder of at most candidate / 2^rarity.
bool is_witness(std::uint32_t exponent, Uint128 candidate, unsigned rarity);

// In rising order. A factor is a witness of any rarity up to its level.
std::vector<Uint128> witnesses_in(const Span& span, unsigned rarity);

}  // namespace residuum::trial
