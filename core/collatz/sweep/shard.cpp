#include "core/collatz/sweep/shard.hpp"

#include <algorithm>

#include "core/collatz/sweep/pruning.hpp"

namespace residuum::sweep {

// Part of rule set 1. A slice stands for at least 2^28 numbers, where the shard does.
std::uint32_t Shard::slice_count() const {
  const std::uint64_t fitting = (std::uint64_t{1} << (bound_bits - 28)) / count;
  return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(fitting, 1, 4096));
}

Span Shard::span(std::uint32_t slice, unsigned family) const {
  const Uint128 positions = Uint128{prefixes().count(family)} * kExtensions;
  const std::uint64_t pieces = count * slice_count();
  const std::uint64_t piece = index * slice_count() + only_slice.value_or(0) + slice;
  return {positions * piece / pieces, positions * (piece + 1) / pieces};
}

std::optional<std::uint32_t> Shard::slice_following(Uint128 start) const {
  if (start < first_start() || start >> bound_bits != 0 || why_skipped(start, bound_bits))
    return std::nullopt;
  const auto [family, position] = prefixes().place_of(start).value();
  const Uint128 positions = Uint128{prefixes().count(family)} * kExtensions;
  const Uint128 piece = ((position + 1) * count * slice_count() - 1) / positions;
  const std::uint64_t first = index * slice_count() + only_slice.value_or(0);
  if (piece < first || piece - first >= slices_covered()) return std::nullopt;
  return static_cast<std::uint32_t>(piece - first);
}

}  // namespace residuum::sweep
