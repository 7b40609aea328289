// The FFTs and NTTs on offer, and how many bits per word each length of them can take.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "client/fft/number_types.hpp"

namespace residuum::mersenne {

// A word that is off by 0.6 or more looks as if it were off by 0.4 or less. Round-off is close to
// normal, so such a word all but never comes without one that lies between.
inline constexpr double kTrustworthyRoundoff = 0.4;
// For work that has a check of its own on every step.
inline constexpr double kAnyRoundoff = 0.5;

// When a transform is considered, if none is named. The last resort is for where only FP64 would be
// left.
enum class Use { kAlways, kLastResort, kNever };

struct Transform {
  std::string_view name;
  NumberType numbers;
  Use use = Use::kNever;
  double roundoff_limit = 0;      // Above this, a word may have come out wrong unseen.
  double max_bits = 0;            // That the kernels can hold in a word, safely or not.
  std::uint32_t carry_words = 0;  // How many words take in a carry.
  std::uint32_t word_bytes = 0;
  std::uint32_t item_points = 0;  // As many as fit the registers of a work-item.
  double effort = 0;              // Of its arithmetic on an H100, where that of FP64 is 1.
  double margin_bits = 0;         // Kept in hand, if round-off has a longer tail than a normal one.
  // For each length on offer, in words, the largest exponent at which round-off is expected to stay
  // below the limit for a whole test. `residuum limits` measures them.
  std::map<std::size_t, std::uint32_t> largest_exponents = {};

  bool needs_fp64() const { return numbers.needs_fp64; }
  // Of a complex number, in 64 bits each.
  std::uint32_t limbs() const { return numbers.limbs; }

  // Whether the kernels can represent the exponent at all, safely or not.
  bool can_hold(std::size_t length, std::uint32_t exponent) const;
  // 0 if the length is not on offer. Less than the table's, if less round-off is acceptable.
  std::uint32_t largest_exponent(std::size_t length, double max_roundoff) const;
  bool is_safe(std::size_t length, std::uint32_t exponent,
               double max_roundoff = kAnyRoundoff) const;
  // Ascending.
  std::vector<std::size_t> lengths_holding(std::uint32_t exponent) const;
};

// From a table below this folder, as `residuum limits` prints it.
void read_limits(std::string_view file, std::span<Transform> all);

// Those of the kernels.
const std::vector<Transform>& transforms();

// Throws InputError if there is none of that name.
const Transform& transform_named(std::string_view name);

}  // namespace residuum::mersenne
