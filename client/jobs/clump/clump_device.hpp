// Searches whole tiles with the OpenCL kernels.
#pragma once

#include <optional>
#include <vector>

#include "client/jobs/clump/terrain.hpp"
#include "client/opencl/search_device.hpp"
#include "client/runtime/repeats.hpp"
#include "core/clump/findings.hpp"

namespace residuum::clump {

opencl::ProgramSource search_source(const MapShape& shape, std::uint32_t min_size);

class ClumpDevice final : public opencl::OpenClSearchDevice {
 public:
  static constexpr std::uint32_t kMaxTilesPerBatch = 4096;

  ClumpDevice(std::shared_ptr<opencl::Session> session, Terrain terrain,
              std::uint32_t smallest_min_size);

  const Layer& layer() const { return terrain_.layer; }
  std::uint32_t tiles_per_launch() const {
    return static_cast<std::uint32_t>(maps_.bytes() / terrain_.shape.bytes());
  }

  // An entry for each tile. It is empty where the kernel met a clump too large for it, or more
  // possible anchors than it has room for.
  using TileFindings = std::vector<std::optional<Findings>>;

  // Also notes a random sample of the tiles, which check_repeats() searches again in other groups.
  // Both throw FailedCheck.
  TileFindings search(std::uint32_t first_tile, std::uint32_t tiles, std::uint32_t min_size);
  bool has_batch_of_repeats() const override { return repeats_.fill_a_batch(); }
  void check_repeats() override;

 private:
  struct TileRun {
    std::uint32_t first;
    std::uint32_t count;
    std::uint32_t min_size;
  };

  struct Sample {
    TileRun run;
    TileFindings findings;
  };

  TileFindings search_shifted(std::span<const TileRun> runs, cl_uint shift);
  TileFindings read_findings(std::span<const TileRun> runs, std::uint32_t tiles) const;

  Terrain terrain_;
  opencl::Kernel kernel_;
  opencl::Buffer maps_;
  opencl::Buffer tallies_;
  cl_uint launch_ = 0;  // The same for all launches of a batch.
  Repeats<Sample> repeats_;
};

}  // namespace residuum::clump
