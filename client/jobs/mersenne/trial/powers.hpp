// Tests candidates in the CPU's vector lanes.
#pragma once

#include "client/jobs/mersenne/trial/plan.hpp"

namespace residuum::trial {

inline constexpr std::size_t kValuesAtOnce = 16;

// Place i holds the candidate first + i step.
struct ClassBlock {
  std::array<std::uint32_t, 4> first;
  std::array<std::uint32_t, 4> step;
  Powering plan;
};

// Replaces each place by the first 30 bits of (2^p mod q) / q, or one less. The count of places is
// a multiple of kValuesAtOnce.
void replace_by_fractions(const ClassBlock& block, std::span<std::uint64_t> places);

}  // namespace residuum::trial
