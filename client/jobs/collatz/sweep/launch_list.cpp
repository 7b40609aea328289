#include "client/jobs/collatz/sweep/launch_list.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace residuum::sweep {
namespace {

std::array<cl_uint, 4> limbs_of(Uint128 value) {
  return std::bit_cast<std::array<cl_uint, 4>>(value);
}

// The higher a leaf, the more of its starts are live and the longer their paths.
double cost_of_leaf(int height) {
  const double bits = static_cast<double>(height) / kBit;
  return 1 + bits + bits * bits / 12;
}

}  // namespace

// After a prefix of odd steps alone, the value 2^112 - 1 takes 112 more. The tile's last start has
// that value.
LaunchList::LaunchList(const Shard& shard, const ExtensionList& extensions)
    : shard_(shard), extensions_(&extensions) {
  Uint128 factor = 1;
  for (unsigned step = 0; step < shard.prefix_bits(); ++step) factor *= 3;
  const Uint128 image = (Uint128{1} << 112) - 1 - (factor * (kTops - 1) << kExtensionBits);
  // Its last start is then 0 mod 9, and is not skipped.
  const auto remainder = static_cast<cl_uint>(8 * (Uint128{kTops - 1} << shard.leaf_bits()) % 9);
  device_tiles_.push_back({limbs_of(image), shard.prefix_bits(), remainder, 0, kExtensions - 1, 1});
  parts_.push_back(
      {0, shard.leaf_bits(), static_cast<cl_uint>(extensions.entries().size() - 1), 1});
}

void LaunchList::add(std::span<const Tile> tiles, double parts, double min_leaves) {
  struct Work {
    cl_uint tile;
    ExtensionList::Run run;
    double cost;
  };
  std::vector<Work> all;
  all.reserve(tiles.size() * kExtensionBits);
  double total_cost = 0;
  for (const Tile& tile : tiles) {
    const cl_uint place = add_tile(tile);
    for (const ExtensionList::Run& run : extensions_->runs_of(tile)) {
      const int height = height_after(shard_.leaf_bits(), run.odd_steps);
      all.push_back({place, run, run.size * run.share_kept * cost_of_leaf(height)});
      total_cost += all.back().cost;
    }
  }
  // The small ones come last, and fill the device while the last large ones end.
  const double cost_of_part = total_cost / parts;
  std::partition(all.begin(), all.end(),
                 [&](const Work& work) { return 2 * work.cost > cost_of_part; });
  parts_.reserve(parts_.size() + all.size() + static_cast<std::size_t>(parts));
  for (const auto& [tile, run, cost] : all) {
    const auto count = static_cast<std::uint64_t>(
        std::ceil(std::min(cost / cost_of_part, run.size * run.share_kept / min_leaves)));
    const auto border = [&, size = run.size](std::uint64_t i) {
      return static_cast<cl_uint>(size * i / count);
    };
    for (std::uint64_t i = 0; i < count; ++i)
      parts_.push_back({tile, run.odd_steps, run.first + border(i), border(i + 1) - border(i)});
  }
}

void LaunchList::add_halves(const Tile& tile, const Part& part) {
  const cl_uint place = add_tile(tile);
  const cl_uint half = part.entries / 2;
  parts_.push_back({place, part.odd_steps, part.first_entry, half});
  parts_.push_back({place, part.odd_steps, part.first_entry + half, part.entries - half});
}

cl_uint LaunchList::add_tile(const Tile& tile) {
  const ResidueClass& prefix = tile.prefix;
  tiles_.push_back(tile);
  device_tiles_.push_back({limbs_of(prefix.image), prefix.odd_steps,
                           static_cast<cl_uint>(prefix.low_bits % 9), small_leaves(shard_, prefix),
                           tile.first_extension, tile.extensions});
  return static_cast<cl_uint>(tiles_.size());
}

}  // namespace residuum::sweep
