// Searches tiles on the CPU in the kernels' steps: draw, sift and flood.
#pragma once

#include "client/jobs/clump/bit_map.hpp"
#include "client/runtime/cpu_search_device.hpp"
#include "core/clump/findings.hpp"
#include "core/clump/tiles.hpp"

namespace residuum::clump {

class ClumpCpu final : public CpuSearchDevice {
 public:
  // The map of a band stays in the cache.
  static constexpr std::int32_t kBandsPerTile = 16;

  // Tests bring their own layer, and a way to draw it.
  explicit ClumpCpu(ThreadPool& pool, Layer layer = is_bedrock,
                    std::function<void(BitMap&)> draw = draw_bedrock);

  // Of each tile in turn.
  std::vector<Findings> search(Tile first, std::uint32_t tiles, std::uint32_t min_size);

 private:
  Findings search_band(Tile tile, std::int32_t band, std::uint32_t min_size, BitMap& map) const;

  Layer layer_;
  std::function<void(BitMap&)> draw_;
  std::vector<BitMap> maps_;  // For each thread.
};

}  // namespace residuum::clump
