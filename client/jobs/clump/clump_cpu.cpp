#include "client/jobs/clump/clump_cpu.hpp"

#include <array>
#include <bit>

#include "core/clump/search.hpp"

namespace residuum::clump {
namespace {

// Fills a clump a line at a time, within a window around the anchor. Returns its size, or 0 if an
// earlier block belongs to it, or nothing if it reaches the window's edge.
std::optional<std::uint32_t> flood_window(const BitMap& map, Block anchor) {
  constexpr int kReach = 28;
  constexpr std::uint64_t kAnchor = std::uint64_t{1} << kReach;
  constexpr std::uint64_t kEdges = 1 | ~std::uint64_t{0} << 2 * kReach;
  const auto window_of = [&](std::size_t line) {
    return map.window_at({anchor.x - 1 + static_cast<std::int32_t>(line), anchor.z - kReach});
  };
  // Line 1 is the anchor's, and the last is the first that the clump has not reached.
  std::array<std::uint64_t, BitMap::kLinesAfter + 3> filled = {0, kAnchor};
  std::size_t last = 2;
  std::uint64_t all = 0;
  for (std::uint64_t news = kAnchor; news != 0;) {
    news = 0;
    for (std::size_t line = 1; line <= last; ++line) {
      const std::uint64_t window = window_of(line);
      std::uint64_t grown = (filled[line - 1] | filled[line] | filled[line + 1]) & window;
      grown |= (grown >> 1) & window;
      grown |= (grown >> 1) & window;
      grown |= (window ^ (window + grown)) & window;  // The carry runs to the end of each run.
      news |= grown ^ filled[line];
      filled[line] = grown;
      last = std::max(last, grown != 0 ? line + 1 : 0);
      if (last + 1 == filled.size()) return std::nullopt;
    }
    if ((filled[1] & (window_of(0) | (kAnchor - 1))) != 0) return 0;
    all |= news;
  }
  if ((all & kEdges) != 0) return std::nullopt;
  int size = 0;
  for (std::size_t line = 1; line < last; ++line) size += std::popcount(filled[line]);
  return size;
}

}  // namespace

ClumpCpu::ClumpCpu(ThreadPool& pool, Layer layer, std::function<void(BitMap&)> draw)
    : CpuSearchDevice(pool), layer_(std::move(layer)), draw_(std::move(draw)), maps_(pool.size()) {}

std::vector<Findings> ClumpCpu::search(Tile first, std::uint32_t tiles, std::uint32_t min_size) {
  std::vector<Findings> of_bands(std::size_t{tiles} * kBandsPerTile);
  pool_.run(of_bands.size(), [&](std::size_t i, unsigned thread) {
    const Tile tile = {first.index + static_cast<std::uint32_t>(i / kBandsPerTile), first.side};
    of_bands[i] =
        search_band(tile, static_cast<std::int32_t>(i % kBandsPerTile), min_size, maps_[thread]);
  });
  std::vector<Findings> found(tiles);
  for (std::size_t i = 0; i < of_bands.size(); ++i) found[i / kBandsPerTile].add(of_bands[i]);
  return found;
}

Findings ClumpCpu::search_band(Tile tile, std::int32_t band, std::uint32_t min_size,
                               BitMap& map) const {
  const std::int32_t lines = tile.side / kBandsPerTile;
  const Block corner = tile.corner();
  map.move_to({corner.x + band * lines, corner.z}, {lines, tile.side});
  draw_(map);
  Findings found;
  for (const Block place : sift(map, min_size)) {
    const Block anchor = {map.corner.x + place.x, map.corner.z + place.z};
    const auto size = flood_window(map, place);
    found.add_clump({size ? *size : size_anchored_at(layer_, anchor), tile.index, anchor}, corner,
                    min_size);
  }
  return found;
}

}  // namespace residuum::clump
