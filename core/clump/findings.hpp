// What a search finds in some part of the world. Parts add up in any order.
#pragma once

#include <cstdint>
#include <optional>

#include "core/clump/layer.hpp"

namespace residuum::clump {

struct Clump {
  std::uint32_t size = 0;
  std::uint32_t tile = 0;  // The one that holds its anchor.
  Block anchor;

  bool operator==(const Clump&) const = default;
};

// The larger; of equals, the one in the earlier tile, and then the one with the smaller anchor.
std::optional<Clump> better_of(const std::optional<Clump>& a, const std::optional<Clump>& b);

struct Sums {
  std::uint32_t count = 0;
  std::uint32_t blocks = 0;
  std::uint32_t largest = 0;
  std::uint32_t digest = 0;  // The sum of digest_of() over the witnesses.

  void add(const Sums& other);
  bool operator==(const Sums&) const = default;
};

struct Findings {
  Sums sums;
  std::optional<Clump> best;

  void add(const Findings& other);
  // A clump of any size, in the tile with that corner.
  void add_clump(const Clump& clump, Block corner, std::uint32_t min_size);
  bool operator==(const Findings&) const = default;
};

// `offset` is the anchor's place within its tile.
std::uint32_t digest_of(std::uint32_t size, Block offset);

}  // namespace residuum::clump
