// The kernel's tables against the rules, taken a step at a time.
#include "client/jobs/collatz/sweep/tables.hpp"

#include <gmock/gmock.h>

#include "client/jobs/collatz/sweep/extension_list.hpp"
#include "core/collatz/sweep/pruning.hpp"

namespace residuum::sweep {
namespace {

TEST(SweepTables, EveryBarIsTheGreatestHeightThatFails) {
  const Bars bars = find_bars();
  ASSERT_EQ(bars.size(), kExtensions);
  std::uint32_t wrong = 0;
  for (std::uint32_t extension = 0; extension < kExtensions; ++extension) {
    if (survives_stretch(bars[extension], extension) ||
        !survives_stretch(bars[extension] + 1, extension))
      ++wrong;
  }
  EXPECT_EQ(wrong, 0);
}

TEST(SweepTables, TheVectorsSpanFromTheLowestLeafToOneThatNothingPrunes) {
  const int highest_bar = std::ranges::max(find_bars());
  for (unsigned leaf_bits = 24; leaf_bits <= 72; ++leaf_bits) {
    const auto [least, count] = vector_classes(leaf_bits);
    EXPECT_LE(height_after(leaf_bits, least - 1), 0);
    EXPECT_GT(height_after(leaf_bits, least + count - 1), highest_bar);
  }
}

TEST(SweepTables, TheRunsOfATileHoldEachOfItsLeavesOnce) {
  const Shard shard{48};
  const ExtensionList list(find_bars(), shard.prefix_bits());
  for (const Tile& tile :
       {Tile{shard.prefixes().at(11, 0), 1000, 5000, 0}, Tile{shard.prefixes().at(13, 2), 0, 1, 0},
        Tile{shard.prefixes().at(16, 0), kExtensions - 300, 300, 0}}) {
    std::vector<std::pair<std::uint32_t, unsigned>> found;
    for (const ExtensionList::Run& run : list.runs_of(tile)) {
      for (const std::uint32_t entry : std::span(list.entries()).subspan(run.first, run.size)) {
        if (entry % 256 <= tile.prefix.odd_steps &&
            entry / 256 - tile.first_extension < tile.extensions)
          found.emplace_back(entry >> 8, run.odd_steps);
      }
    }
    decltype(found) expected;
    for (std::uint32_t extension = tile.first_extension;
         extension < tile.first_extension + tile.extensions; ++extension) {
      if (survives_stretch(tile.prefix.height(), extension))
        expected.emplace_back(extension, tile.prefix.with_extension(extension).odd_steps);
    }
    std::ranges::sort(found);
    EXPECT_EQ(found, expected);
  }
}

}  // namespace
}  // namespace residuum::sweep
