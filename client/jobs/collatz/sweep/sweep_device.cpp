#include "client/jobs/collatz/sweep/sweep_device.hpp"

#include <fmt/format.h>

#include <bit>

#include "client/jobs/collatz/kernel_strides.hpp"
#include "client/runtime/checks.hpp"
#include "core/base/errors.hpp"

namespace residuum::sweep {
namespace {

using collatz::Deferral;
using collatz::KernelOutput;

// Mirrors the kernel's structure.
struct Power {
  cl_uint4 factor;
  cl_uint4 inverse;  // In its first word.
};

// A work-item's share of the two queues.
constexpr std::size_t kLastingPerItem = 10;
constexpr std::size_t kLongPathsPerItem = 3;

// A group shares the table of strides. Each work-item also brings a leaf's image and words, and
// two extensions.
std::size_t group_size(const opencl::Device& device) {
  constexpr std::size_t kSharedBytes = (sizeof(cl_uint) << kStrideSteps) + 256;
  constexpr std::size_t kBytesPerItem = sizeof(cl_ushort) * (kLastingPerItem + kLongPathsPerItem) +
                                        sizeof(cl_uint) * (4 + kWordsPerLeaf + 2);
  for (std::size_t size = 256; size >= 8; size /= 2) {
    if (size <= device.max_group_size && kSharedBytes + size * kBytesPerItem <= device.local_bytes)
      return size;
  }
  throw MachineError(fmt::format("{} has too little local memory for a sweep", device.name));
}

// No path that falls within so many strides is high enough for a report. docs/sweep.md proves it.
unsigned unwatched_strides(const Shard& shard) {
  unsigned strides = 9;
  while (collatz::max_height_before_fall(shard.leaf_bits() + strides * kStrideSteps) >=
         shard.height_of_rise(shard.report_bits))
    --strides;
  return strides;
}

std::vector<Power> powers_of_three(unsigned most) {
  std::vector<Power> powers;
  Uint128 factor = 1;
  for (unsigned odd_steps = 0; odd_steps <= most; ++odd_steps, factor *= 3) {
    powers.push_back({std::bit_cast<cl_uint4>(factor), {{inverse_power_of_three(odd_steps)}}});
  }
  return powers;
}

}  // namespace

opencl::ProgramSource sweep_source(const Shard& shard, const opencl::Device& device) {
  const VectorClasses classes = vector_classes(shard.leaf_bits());
  const std::size_t items = group_size(device);
  const unsigned strides = unwatched_strides(shard);
  opencl::ProgramSource source = collatz::source_with_strides(device, items, kStrideSteps, strides);
  source.define("LASTING_QUEUE", items * kLastingPerItem);
  source.define("LONG_QUEUE", items * kLongPathsPerItem);
  source.define("EARLY_STRIDES", std::min(strides, kEarlyStrides));
  source.define("MIDDLE_STRIDES", strides);
  source.define("CEILING",
                shard.height_of_rise(std::min(
                    {shard.report_bits, 128U, shard.bound_bits + LaunchList::kMaxRiseBits})));
  source.define("UNCOUNTED_STRIDES", kEarlyStrides);
  source.define("FIRST_WORD", first_word(shard));
  source.define("MASK_ROWS", kMaskRows);
  source.define("WORDS_PER_VECTOR", kWordsPerVector);
  source.define("PREFIX_BITS", shard.prefix_bits());
  source.define("MIN_VECTOR_CLASS", classes.least);
  source.define("VECTOR_CLASSES", classes.count);
  source.add_files({"jobs/collatz/sweep/leaves.cl", "jobs/collatz/sweep/short_paths.cl",
                    "jobs/collatz/sweep/sweep.cl"});
  return source;
}

SweepDevice::SweepDevice(std::shared_ptr<opencl::Session> session, const Shard& shard)
    : OpenClSearchDevice(std::move(session)),
      shard_(shard),
      kernel_(session_->kernel(session_->build(sweep_source(shard, session_->device())),
                               "sweep_tiles")),
      tiles_(session_->allocate((1 + Tiles::kMaxPerBatch) * sizeof(DeviceTile))),
      parts_(session_->allocate(KernelOutput::kMaxGroups * sizeof(Part))),
      output_(session_) {}

Steps SweepDevice::upload_tables() {
  const Bars bars = find_bars();
  co_await kPause;
  extension_list_.emplace(bars, shard_.prefix_bits());
  co_await kPause;
  extensions_ = tables_.upload(extension_list_->entries());
  masks_ = tables_.upload(start_masks(shard_));
  strides_ = tables_.upload(collatz::stride_table(kStrideSteps));
  powers_ = tables_.upload(powers_of_three(shard_.leaf_bits()));

  const VectorClasses classes = vector_classes(shard_.leaf_bits());
  vectors_ = session_->allocate(std::size_t{classes.count} * kWordsPerVector * sizeof(cl_uint));
  for (unsigned i = 0; i < classes.count; ++i) {
    co_await kPause;
    const auto words = look_ahead_vector(bars, shard_.leaf_bits(), classes.least + i);
    tables_.write<std::uint32_t>(vectors_, words, i * words.size());
  }
}

// Ten groups for each that fits the device, so that the last of them leave little of it idle.
LaunchList SweepDevice::list_of(std::span<const Tile> tiles) const {
  const opencl::Device& device = session_->device();
  LaunchList list(shard_, extension_list_.value());
  list.add(tiles, 64.0 * std::max(device.compute_units, 1U),
           static_cast<double>(group_size(device)));
  return list;
}

void SweepDevice::follow(std::span<const Tile> tiles, Tally& tally) {
  follow(list_of(tiles), tally, [] {});
}

void SweepDevice::follow_in_halves(std::span<const Tile> tiles, Tally& tally) {
  if (tiles.size() > 1) {
    follow(tiles.first(tiles.size() / 2), tally);
    follow(tiles.subspan(tiles.size() / 2), tally);
    return;
  }
  const auto& [prefix, first, extensions, slice] = tiles.front();
  if (extensions == 1) throw MachineError("the device deferred more starts than it was given");
  for (const Tile& half :
       {Tile{prefix, first, extensions / 2, slice},
        Tile{prefix, first + extensions / 2, extensions - extensions / 2, slice}}) {
    follow({&half, 1}, tally);
  }
}

void SweepDevice::follow(const LaunchList& list, Tally& tally,
                         const std::function<void()>& meanwhile) {
  const std::size_t groups = list.parts().size();
  if (groups > KernelOutput::kMaxGroups) return follow_in_halves(list.tiles(), tally);
  start(list);
  meanwhile();
  const auto output = finish(list);
  if (!output.deferrals) return follow_in_halves(list.tiles(), tally);
  const auto sums = output.sums;

  for (std::size_t group = 1; group < groups; ++group)
    tally.add_low_paths(list.tile_of_group(group).slice, sums[group].paths, sums[group].steps);
  for (const Deferral& deferral : *output.deferrals) {
    if (deferral.group == 0) continue;
    const Tile& tile = list.tile_of_group(deferral.group);
    const auto start = static_cast<std::uint32_t>(deferral.start);
    tally.follow(tile.slice,
                 tile.prefix.with_extension(start >> kTopBits).start(start % (1U << kTopBits)));
  }
  repeats_.pick(groups - 1, [&](std::uint64_t place) {
    return Sample{list.tile_of_group(1 + place), list.parts()[1 + place], sums[1 + place]};
  });
}

void SweepDevice::check_repeats() {
  repeats_.check(Tiles::kMaxPerBatch, [this](std::span<const Sample> samples) {
    LaunchList list(shard_, extension_list_.value());
    for (const Sample& sample : samples) list.add_halves(sample.tile, sample.part);
    start(list);
    const auto again = finish(list).sums;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      if (!samples[i].sums.is_sum_of(again[2 * i + 1], again[2 * i + 2])) return false;
    }
    return true;
  });
}

void SweepDevice::start(const LaunchList& list) {
  const std::size_t groups = list.parts().size();
  session_->write<DeviceTile>(tiles_, list.device_tiles());
  session_->write<Part>(parts_, list.parts());
  const opencl::Launch size{groups, group_size(session_->device()),
                            groups * sizeof(collatz::GroupSums)};
  output_.start(kernel_, size, tiles_, parts_, extensions_, vectors_, masks_, strides_, powers_);
  session_->keep_pace();  // Some drivers begin only now.
}

KernelOutput::Contents SweepDevice::finish(const LaunchList& list) {
  const std::size_t groups = list.parts().size();
  auto output = output_.read(groups);
  if (session_->read<DeviceTile>(tiles_, list.device_tiles().size()) != list.device_tiles() ||
      session_->read<Part>(parts_, groups) != list.parts()) {
    throw FailedCheck(Fault::kTable, "the list of tiles had changed on the device");
  }
  const auto is_long_path = [](const Deferral& deferral) {
    return deferral.group == 0 && deferral.start == LaunchList::kLongPathStart;
  };
  if (output.deferrals && std::ranges::none_of(*output.deferrals, is_long_path)) {
    throw FailedCheck(Fault::kRepeat, "a known long path did not come back");
  }
  return output;
}

}  // namespace residuum::sweep
