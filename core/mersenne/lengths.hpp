// Which lengths of the FP64 transform suit an exponent.
#pragma once

#include <cstdint>
#include <vector>

namespace residuum::mersenne {

// Above this, a rounding may have gone to the wrong integer unseen.
inline constexpr double kRoundoffLimit = 0.4;

// The lengths on offer, in words, ascending: powers of two times 3, 5 and 7.
const std::vector<std::size_t>& transform_lengths();

// The most bits per word at which round-off is expected to stay below the limit for a whole test.
double safe_bits_per_word(std::size_t length);
bool is_safe(std::size_t length, std::uint32_t exponent);

// Whether the kernels can represent the exponent at all, safely or not.
bool can_hold(std::size_t length, std::uint32_t exponent);

// The lengths on offer that can hold the exponent, ascending.
std::vector<std::size_t> lengths_holding(std::uint32_t exponent);

}  // namespace residuum::mersenne
