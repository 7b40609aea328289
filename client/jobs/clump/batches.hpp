// A batch of tiles, by the plain reference or by the kernels. Both are exact, whatever the layer
// holds.
#pragma once

#include "client/jobs/clump/clump_device.hpp"
#include "client/runtime/steps.hpp"
#include "core/base/thread_pool.hpp"
#include "core/clump/tally.hpp"

namespace residuum::clump {

struct Batch {
  Tile first;
  std::uint32_t tiles = 0;
  std::uint32_t min_size = 0;
};

Steps search_plainly(Layer layer, Batch batch, ThreadPool& pool, Tally& tally);

// Each tile that the device cannot finish is searched again on the CPU.
Steps search_on_device(ClumpDevice& device, Batch batch, Tally& tally);

}  // namespace residuum::clump
