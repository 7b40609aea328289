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
// lie 3^odd_steps apart, have neighbouring bits.
std::vector<std::uint32_t> look_ahead_vector(const Bars& bars, unsigned leaf_bits,
                                             unsigned odd_steps);

// Which of a leaf's 256 starts are neither small nor skipped for their remainder. The row is the
// remainder mod 9 of its least start, plus 9 if that start is small.
std::vector<std::uint32_t> start_masks(unsigned leaf_bits);

// For each value of the low 12 bits; kernels/jobs/collatz/sweep/strides.cl explains the entries.
std::vector<std::uint32_t> stride_table();

// 3^-odd_steps mod 2^32.
std::uint32_t inverse_power_of_three(unsigned odd_steps);

}  // namespace residuum::sweep
