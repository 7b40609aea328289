// The rules in the form of tables, for the kernel and the fast code for the CPU. The plain
// reference uses none of them.
#pragma once

#include <cstdint>
#include <vector>

#include "core/collatz/sweep/shard.hpp"

namespace residuum::sweep {

// For each extension or look-ahead, the greatest height from which a path does not get through it.
using Bars = std::vector<std::int16_t>;
Bars find_bars();

// The leaves with `odd_steps` from `least` on have a look-ahead vector each. The last of them
// prunes nothing, and serves all that are higher too.
struct VectorClasses {
  unsigned least;
  unsigned count;
};
VectorClasses vector_classes(unsigned leaf_bits);

// Bit i says whether a leaf survives the look-ahead i 3^odd_steps. So a leaf's starts, whose values
// lie 3^odd_steps apart, have neighbouring bits. The first words come again at the end.
inline constexpr std::uint32_t kWordsPerVector = kExtensions / 32 + 16;
std::vector<std::uint32_t> look_ahead_vector(const Bars& bars, unsigned leaf_bits,
                                             unsigned odd_steps);

inline constexpr std::uint32_t kWordsPerLeaf = kTops / 32;

// The words of a leaf before this one hold no start that the shard covers.
std::uint32_t first_word(const Shard& shard);
// So many starts of the prefix, from the least up, are left out although their top bits are kept.
std::uint32_t small_leaves(const Shard& shard, const ResidueClass& prefix);

// Which of a leaf's 256 starts are neither left out nor skipped for their remainder: word w of the
// row r is at w kMaskRows + r. The row is the remainder mod 9 of the leaf's least start, plus 9 for
// a small leaf.
inline constexpr std::uint32_t kMaskRows = 18;
std::vector<std::uint32_t> start_masks(const Shard& shard);

// 3^-odd_steps mod 2^32.
std::uint32_t inverse_power_of_three(unsigned odd_steps);

}  // namespace residuum::sweep
