#include "client/jobs/collatz/range/range_device.hpp"

#include <algorithm>
#include <bit>

#include "client/jobs/collatz/kernel_strides.hpp"
#include "client/runtime/checks.hpp"
#include "core/base/errors.hpp"
#include "core/collatz/heights.hpp"

namespace residuum::collatz {
namespace {

// A whole tile fits, so halving a run that overflows always comes to an end.
static_assert(kClassesPerBlock << kMaxWindowBits <= KernelOutput::kMaxDeferrals);

// With these the tables and the queue fit the 32 KiB of local memory that every device has.
constexpr unsigned kStrideSteps = 10;
constexpr unsigned kEarlyStrides = 6;
constexpr std::size_t kQueueLength = 1920;

// kernels/jobs/collatz/range/follow.cl explains it.
std::vector<std::uint32_t> table_of_falls(unsigned sieve_bits) {
  std::vector<std::uint32_t> entries(kEarlyStrides << kStrideSteps);
  for (std::uint32_t place = 0; place < entries.size(); ++place) {
    const unsigned first_step = sieve_bits + (place >> kStrideSteps) * kStrideSteps;
    const unsigned least = min_odd_steps(first_step);
    // With more odd steps than these, no path falls in the stride.
    for (unsigned before = least; before < least + 8; ++before) {
      unsigned odd_steps = before;
      std::uint32_t value = place;
      for (unsigned step = first_step;
           step < first_step + kStrideSteps && height_after(step, odd_steps) > 0; ++step) {
        odd_steps += value & 1;
        value = next_value(value);
      }
      entries[place] |= (odd_steps - before) << before % 8 * 4;
    }
  }
  return entries;
}

std::size_t group_size(const opencl::Device& device) {
  return std::min<std::size_t>(device.max_group_size, 256);
}

}  // namespace

opencl::ProgramSource follow_source(const Range& range, const opencl::Device& device) {
  std::uint64_t kept_remainders = 0;
  for (unsigned remainder = 0; remainder < 9; ++remainder) {
    if (!range.skips(remainder)) kept_remainders = kept_remainders << 4 | remainder;
  }
  opencl::ProgramSource source = source_with_strides(device, group_size(device), kStrideSteps,
                                                     range.sieve_bits / kStrideSteps);
  source.define("LASTING_QUEUE", kQueueLength);
  source.define("EARLY_STRIDES", kEarlyStrides);
  source.define("MIN_START", kMinStart);
  source.define("SIEVE_BITS", range.sieve_bits);
  source.define("WINDOW", 1U << Tiling::window_bits(range));
  source.define("KEPT_REMAINDERS", fmt::format("{:#x}UL", kept_remainders));
  source.define("KEPT_PER_NINE", range.kept_per_nine());
  source.add_files({"jobs/collatz/range/follow.cl"});
  return source;
}

RangeDevice::RangeDevice(std::shared_ptr<opencl::Session> session, const Tiling& tiling)
    : OpenClSearchDevice(std::move(session)),
      tiling_(tiling),
      kernel_(session_->kernel(session_->build(follow_source(tiling.range(), session_->device())),
                               "follow_tiles")),
      output_(session_),
      repeated_blocks_(session_->allocate(kMaxTiles * sizeof(DeviceBlock))) {}

Steps RangeDevice::upload_tables() {
  constexpr std::size_t kClassesPerTransfer = 1 << 22;
  cl_uint total = 0;
  for (const Block& block : tiling_.blocks()) {
    blocks_.push_back({total, block.size, 0});
    total += block.size;
  }
  block_table_ = tables_.upload(blocks_);
  strides_ = tables_.upload(stride_table(kStrideSteps));
  falls_ = tables_.upload(table_of_falls(tiling_.range().sieve_bits));
  classes_ = session_->allocate(std::max(total, 1U) * sizeof(PackedClass));

  std::vector<PackedClass> pending;
  std::size_t sent = 0;
  for (const std::vector<PackedClass>& slice : tiling_.slices()) {
    pending.insert(pending.end(), slice.begin(), slice.end());
    const bool is_full = pending.size() >= kClassesPerTransfer || sent + pending.size() == total;
    if (pending.empty() || !is_full) continue;
    tables_.write<PackedClass>(classes_, pending, sent);
    sent += pending.size();
    pending.clear();
    co_await kPause;
  }
}

void RangeDevice::follow(TileRun tiles, Tally& tally) {
  const Range& range = tiling_.range();
  const Uint128 windows = (tiles.first + tiles.count - 1) / blocks_.size() + 1;
  const Uint128 end = range.first() + (windows << (Tiling::window_bits(range) + range.sieve_bits));
  const int ceiling = ceiling_for(tally.peak().get_d(), static_cast<double>(end));
  const auto output = launch(block_table_, blocks_.size(), tiles, ceiling);
  if (!output.deferrals) {
    if (tiles.count == 1) throw MachineError("the device deferred more starts than it was given");
    // The first half raises the peak, and with it the ceiling for the second.
    follow({tiles.first, tiles.count / 2}, tally);
    follow({tiles.first + tiles.count / 2, tiles.count - tiles.count / 2}, tally);
    return;
  }
  for (std::size_t block = tiles.first % blocks_.size(); const GroupSums& group : output.sums) {
    tally.add_low_paths(tiling_.blocks()[block].slice, group.paths, group.steps);
    if (++block == blocks_.size()) block = 0;
  }
  for (const Deferral& deferral : *output.deferrals) {
    const std::uint64_t offset = deferral.start;
    const std::uint64_t low_bits = offset % (std::uint64_t{1} << range.sieve_bits);
    tally.add_path(range.only_slice ? 0 : range.slice_of(low_bits), offset,
                   collatz::follow(range.first() + offset));
  }
  repeats_.pick(tiles.count, [&](std::uint64_t place) {
    DeviceBlock block = blocks_[(tiles.first + place) % blocks_.size()];
    block.window = (tiles.first + place) / blocks_.size();
    return Sample{block, ceiling, output.sums[place]};
  });
}

void RangeDevice::check_repeats() {
  repeats_.check(kMaxTiles / 2, [this](auto samples) { return come_out_alike(samples); });
}

// What a tile defers depends on the ceiling, so each of those few takes a launch of its own.
bool RangeDevice::come_out_alike(std::span<const Sample> samples) {
  while (!samples.empty()) {
    const int ceiling = samples.front().ceiling;
    std::vector<DeviceBlock> halves;
    for (const Sample& sample : samples) {
      if (sample.ceiling != ceiling) break;
      const DeviceBlock& block = sample.block;
      const cl_uint half = block.size / 2;
      halves.push_back({block.first_class, half, block.window});
      halves.push_back({block.first_class + half, block.size - half, block.window});
    }
    session_->write<DeviceBlock>(repeated_blocks_, halves);
    const auto again = launch(repeated_blocks_, halves.size(), {0, halves.size()}, ceiling).sums;
    for (std::size_t i = 0; i < halves.size() / 2; ++i) {
      if (!samples[i].sums.is_sum_of(again[2 * i], again[2 * i + 1])) return false;
    }
    samples = samples.subspan(halves.size() / 2);
  }
  return true;
}

KernelOutput::Contents RangeDevice::launch(const opencl::Buffer& blocks, std::size_t block_count,
                                           TileRun tiles, int ceiling) {
  const std::size_t bytes_per_tile = classes_.bytes() / blocks_.size() + sizeof(GroupSums);
  output_.start(
      kernel_, {tiles.count, group_size(session_->device()), tiles.count * bytes_per_tile},
      classes_, strides_, falls_, blocks, static_cast<cl_uint>(block_count),
      cl_ulong{tiles.first / block_count}, static_cast<cl_uint>(tiles.first % block_count),
      std::bit_cast<cl_uint4>(tiling_.range().first()), cl_int{ceiling});
  return output_.read(tiles.count);
}

}  // namespace residuum::collatz
