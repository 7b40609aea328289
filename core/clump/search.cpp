#include "core/clump/search.hpp"

#include <algorithm>
#include <utility>

namespace residuum::clump {
namespace {

// Gives up, and says false, on meeting a block below `least`.
bool flood(const Layer& layer, Block first, Block least, std::vector<Block>& blocks) {
  blocks.assign(1, first);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const auto [x, z] = blocks[i];
    for (const Block next : {Block{x - 1, z}, Block{x, z - 1}, Block{x, z + 1}, Block{x + 1, z}}) {
      if (!layer(next) || std::ranges::find(blocks, next) != blocks.end()) continue;
      if (next < least) return false;
      blocks.push_back(next);
    }
  }
  return true;
}

// The blocks of one x, from one before the tile to one after it.
using Line = std::vector<std::uint8_t>;

Line line_at(const Layer& layer, Block corner, std::int32_t side, std::int32_t x) {
  Line line(static_cast<std::size_t>(side) + 2);
  std::int32_t z = corner.z - 1;
  for (std::uint8_t& block : line) block = layer({x, z++}) ? 1 : 0;
  return line;
}

// An anchor has no neighbour before it, and has one after it unless it stands alone.
std::vector<std::int32_t> possible_anchors(const Line& before, const Line& line,
                                           const Line& after) {
  std::vector<std::int32_t> offsets(line.size());
  std::size_t count = 0;
  for (std::size_t i = 1; i + 1 < line.size(); ++i) {
    // Without a branch, which no processor could predict.
    offsets[count] = static_cast<std::int32_t>(i - 1);
    count +=
        static_cast<std::size_t>(line[i] & ~(before[i] | line[i - 1]) & (after[i] | line[i + 1]));
  }
  offsets.resize(count);
  return offsets;
}

}  // namespace

std::vector<Block> clump_at(const Layer& layer, Block block) {
  std::vector<Block> blocks;
  if (layer(block)) flood(layer, block, {INT32_MIN, INT32_MIN}, blocks);
  std::ranges::sort(blocks);
  return blocks;
}

bool exists(const Layer& layer, const Clump& clump) {
  const std::vector<Block> blocks = clump_at(layer, clump.anchor);
  return !blocks.empty() && blocks.size() == clump.size && blocks.front() == clump.anchor;
}

std::uint32_t size_anchored_at(const Layer& layer, Block block) {
  std::vector<Block> blocks;
  return flood(layer, block, block, blocks) ? static_cast<std::uint32_t>(blocks.size()) : 0;
}

Findings search_strip(const Layer& layer, Tile tile, std::int32_t strip, std::uint32_t min_size) {
  const Block corner = tile.corner();
  const std::int32_t width = tile.side / kStripsPerTile;
  const std::int32_t first_x = corner.x + strip * width;
  Findings found;
  std::vector<Block> blocks;
  Line before = line_at(layer, corner, tile.side, first_x - 1);
  Line line = line_at(layer, corner, tile.side, first_x);
  for (std::int32_t x = first_x; x < first_x + width; ++x) {
    Line after = line_at(layer, corner, tile.side, x + 1);
    for (const std::int32_t offset : possible_anchors(before, line, after)) {
      const Block anchor{x, corner.z + offset};
      if (flood(layer, anchor, anchor, blocks))
        found.add_clump({static_cast<std::uint32_t>(blocks.size()), tile.index, anchor}, corner,
                        min_size);
    }
    before = std::exchange(line, std::move(after));
  }
  return found;
}

}  // namespace residuum::clump
