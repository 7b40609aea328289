// The plain reference: it floods a block at a time, and knows no border.
#pragma once

#include <vector>

#include "core/clump/findings.hpp"
#include "core/clump/tiles.hpp"

namespace residuum::clump {

// In order, so that the anchor comes first. Empty if the block is not bedrock.
std::vector<Block> clump_at(const Layer& layer, Block block);

// Whether the layer has a clump of that size with that anchor.
bool exists(const Layer& layer, const Clump& clump);

// For a block of bedrock: the size of its clump, or 0 if it is not the anchor.
std::uint32_t size_anchored_at(const Layer& layer, Block block);

// A tile is searched in strips, each a range of x.
inline constexpr std::int32_t kStripsPerTile = 64;

// Of the clumps whose anchors lie in the strip.
Findings search_strip(const Layer& layer, Tile tile, std::int32_t strip, std::uint32_t min_size);

}  // namespace residuum::clump
