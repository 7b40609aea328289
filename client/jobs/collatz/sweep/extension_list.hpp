// The extensions in order of their number of odd steps, and then of their value. Leaves that grow
// from neighbours in this list are at one height: they share a vector, and cost about the same.
#pragma once

#include <array>

#include "client/jobs/collatz/sweep/tables.hpp"
#include "core/collatz/sweep/tiles.hpp"

namespace residuum::sweep {

class ExtensionList {
 public:
  // Consecutive entries, whose extensions have the same number of odd steps.
  struct Run {
    unsigned odd_steps;  // Of the leaves.
    std::uint32_t first;
    std::uint32_t size;
    double share_kept;  // Roughly.
  };

  // For prefixes of this length.
  ExtensionList(const Bars& bars, unsigned prefix_bits);

  // An entry is an extension, and then 8 bits for the least family whose prefixes keep it.
  const std::vector<std::uint32_t>& entries() const { return entries_; }

  // They hold every entry that gives the tile a leaf.
  std::vector<Run> runs_of(const Tile& tile) const;

 private:
  static constexpr std::uint32_t kBlockSize = 256;
  using ByOddSteps = std::array<std::uint32_t, kExtensionBits + 1>;

  std::vector<std::uint32_t> entries_;
  // Where the entries of each block of extensions begin, and those of the last one end.
  std::vector<ByOddSteps> borders_;
  std::vector<ByOddSteps> kept_;  // How many entries each family keeps.
};

}  // namespace residuum::sweep
