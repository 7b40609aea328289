// Follows tiles with the OpenCL kernel, and finishes on the CPU the paths that it defers.
#pragma once

#include <memory>

#include "client/jobs/collatz/kernel_output.hpp"
#include "client/opencl/search_device.hpp"
#include "client/runtime/repeats.hpp"
#include "core/collatz/range/tiling.hpp"

namespace residuum::collatz {

opencl::ProgramSource follow_source(const Range& range, const opencl::Device& device);

class RangeDevice final : public opencl::OpenClSearchDevice {
 public:
  static constexpr std::uint64_t kMaxTiles = KernelOutput::kMaxGroups;

  // The tiling must outlive the follower.
  RangeDevice(std::shared_ptr<opencl::Session> session, const Tiling& tiling);

  // Once, before the others, which all throw FailedCheck.
  Steps upload_tables() override;

  // Also notes a random sample of the tiles, which check_repeats() follows again in halves.
  void follow(TileRun tiles, Tally& tally);
  bool has_batch_of_repeats() const override { return repeats_.fill_a_batch(); }
  void check_repeats() override;

 private:
  // Mirrors the kernel's structure.
  struct DeviceBlock {
    cl_uint first_class;
    cl_uint size;
    cl_ulong window;
  };
  struct Sample {
    DeviceBlock block;
    int ceiling;
    GroupSums sums;
  };

  bool come_out_alike(std::span<const Sample> samples);
  // The tiles go round the first `block_count` of `blocks`, window after window.
  KernelOutput::Contents launch(const opencl::Buffer& blocks, std::size_t block_count,
                                TileRun tiles, int ceiling);

  const Tiling& tiling_;
  opencl::Kernel kernel_;
  opencl::Buffer strides_;
  opencl::Buffer falls_;
  opencl::Buffer classes_;
  std::vector<DeviceBlock> blocks_;
  opencl::Buffer block_table_;
  KernelOutput output_;

  Repeats<Sample> repeats_;
  opencl::Buffer repeated_blocks_;
};

}  // namespace residuum::collatz
