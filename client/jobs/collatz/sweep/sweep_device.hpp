// Sweeps tiles with the OpenCL kernel, and finishes on the CPU the paths that it defers.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "client/jobs/collatz/kernel_output.hpp"
#include "client/jobs/collatz/sweep/launch_list.hpp"
#include "client/opencl/search_device.hpp"
#include "client/runtime/repeats.hpp"

namespace residuum::sweep {

opencl::ProgramSource sweep_source(const Shard& shard, const opencl::Device& device);

class SweepDevice final : public opencl::OpenClSearchDevice {
 public:
  SweepDevice(std::shared_ptr<opencl::Session> session, const Shard& shard);

  // Once, before the others, which all throw FailedCheck.
  Steps upload_tables() override;

  LaunchList list_of(std::span<const Tile> tiles) const;
  // Calls `meanwhile` while the device works. Also notes the work of a random sample of groups,
  // which check_repeats() does again in halves.
  void follow(const LaunchList& list, Tally& tally, const std::function<void()>& meanwhile);
  void follow(std::span<const Tile> tiles, Tally& tally);
  bool has_batch_of_repeats() const override { return repeats_.fill_a_batch(); }
  void check_repeats() override;

 private:
  struct Sample {
    Tile tile;
    Part part;
    collatz::GroupSums sums;
  };

  // Where the kernel's output would not fit.
  void follow_in_halves(std::span<const Tile> tiles, Tally& tally);
  void start(const LaunchList& list);
  collatz::KernelOutput::Contents finish(const LaunchList& list);

  Shard shard_;
  opencl::Kernel kernel_;
  std::optional<ExtensionList> extension_list_;
  opencl::Buffer extensions_;
  opencl::Buffer vectors_;
  opencl::Buffer masks_;
  opencl::Buffer strides_;
  opencl::Buffer powers_;
  opencl::Buffer tiles_;
  opencl::Buffer parts_;
  collatz::KernelOutput output_;

  Repeats<Sample> repeats_;
};

}  // namespace residuum::sweep
