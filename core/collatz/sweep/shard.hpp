// Which starts a `collatz-sweep` work unit covers. Every slice of every shard takes the same share
// of each family of prefixes, so all cost about the same.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "core/collatz/sweep/prefixes.hpp"

namespace residuum::sweep {

inline constexpr unsigned kMinBoundBits = kExtensionBits + kTopBits;
inline constexpr unsigned kMaxBoundBits = kMinBoundBits + kMaxPrefixBits;

// Positions in a family.
struct Span {
  Uint128 first;
  Uint128 end;
};

struct Shard {
  unsigned bound_bits = kMinBoundBits;
  std::uint64_t index = 0;
  std::uint64_t count = 1;
  unsigned report_bits = 0;
  std::optional<std::uint32_t> only_slice = std::nullopt;
  std::optional<unsigned> from_bits = std::nullopt;

  // The least start that it covers, and the least that it may follow.
  Uint128 first_start() const { return from_bits ? Uint128{1} << *from_bits : 0; }
  Uint128 min_followed() const { return std::max<Uint128>(first_start(), kMinStart); }
  unsigned prefix_bits() const { return bound_bits - kMinBoundBits; }
  unsigned leaf_bits() const { return bound_bits - kTopBits; }
  // A path that stays below this height stays below 2^bits.
  int height_of_rise(unsigned bits) const { return kBit * static_cast<int>(bits - bound_bits); }
  const Prefixes& prefixes() const { return Prefixes::of_length(prefix_bits()); }

  std::uint32_t slice_count() const;
  std::uint32_t slices_covered() const { return only_slice ? 1 : slice_count(); }

  // Here slices count from the first that is covered.
  Span span(std::uint32_t slice, unsigned family) const;
  // Nothing unless this work follows the start.
  std::optional<std::uint32_t> slice_following(Uint128 start) const;

  bool operator==(const Shard&) const = default;
};

}  // namespace residuum::sweep
