// The tiles of one work unit, and how they are cut into slices.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace residuum::clump {

inline constexpr std::uint32_t kSmallestMinSize = 12;
inline constexpr std::uint32_t kDefaultMinSize = 24;

// A tile has about 14 clumps of the default size. They enter the checksum even if they are not
// counted, or a search for rare clumps could be answered with zeros.
constexpr std::uint32_t witness_size(std::uint32_t min_size) {
  return std::min(min_size, kDefaultMinSize);
}

// Every witness outlasts so many of the sift's shrinks.
constexpr std::uint32_t shrinks_for(std::uint32_t min_size) {
  std::uint32_t shrinks = 0;
  while ((shrinks + 1) * (shrinks + 2) / 2 < witness_size(min_size)) ++shrinks;
  return shrinks;
}

struct Range {
  std::uint32_t start = 0;
  std::uint32_t end = 1;
  std::uint32_t min_size = kDefaultMinSize;
  std::optional<std::uint32_t> only_slice = std::nullopt;

  std::uint32_t tiles_per_slice() const { return (end - start - 1) / 4096 + 1; }
  std::uint32_t slice_count() const { return (end - start - 1) / tiles_per_slice() + 1; }

  // The rest is of the part that is to be done: all, or one slice.
  std::uint32_t first() const { return start + only_slice.value_or(0) * tiles_per_slice(); }
  std::uint32_t stop() const {
    return only_slice ? std::min(first() + tiles_per_slice(), end) : end;
  }
  bool covers(std::uint32_t tile) const { return tile >= first() && tile < stop(); }
  std::uint32_t slices_covered() const { return only_slice ? 1 : slice_count(); }
  std::uint32_t place_of(std::uint32_t tile) const { return (tile - first()) / tiles_per_slice(); }
};

}  // namespace residuum::clump
