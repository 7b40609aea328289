// Follows tiles on the CPU in strides, and follows exactly the few paths that might raise the peak.
#pragma once

#include "client/jobs/collatz/early_strides.hpp"
#include "client/jobs/collatz/late_strides.hpp"
#include "client/runtime/cpu_search_device.hpp"
#include "core/collatz/range/tiling.hpp"

namespace residuum::collatz {

class RangeCpu final : public CpuSearchDevice {
 public:
  // The tiling must outlive it.
  RangeCpu(ThreadPool& pool, const Tiling& tiling);

  void follow(TileRun tiles, Tally& tally);

 private:
  void follow_tile(std::uint64_t tile, Uint128 peak, Tally& tally) const;

  const Tiling& tiling_;
  EarlyStrides early_;
  LateStrides late_;
  // The starts of a window that the mod sieve leaves, for each remainder of the first.
  std::array<std::vector<std::uint8_t>, 9> tops_;
};

}  // namespace residuum::collatz
