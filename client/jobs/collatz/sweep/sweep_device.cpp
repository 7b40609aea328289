#include "client/jobs/collatz/sweep/sweep_device.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "client/jobs/collatz/sweep/tables.hpp"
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

// A dozen groups for each that fits the device, so that the last of them leave little of it idle.
double units_per_group(std::span<const Tile> tiles, const opencl::Device& device) {
  double units = 0;
  for (const Tile& tile : tiles)
    units += tile.extensions * units_per_extension(tile.prefix.height());
  return std::max(units / (64.0 * std::max(device.compute_units, 1U)), 1.0);
}

// A group shares the table of strides, and each work-item brings its part of the queues.
std::size_t group_size(const opencl::Device& device) {
  constexpr std::size_t kSharedBytes = (sizeof(cl_uint) << kStrideSteps) + 256;
  constexpr std::size_t kBytesPerItem = 112;
  for (std::size_t size = 256; size >= 8; size /= 2) {
    if (size <= device.max_group_size && kSharedBytes + size * kBytesPerItem <= device.local_bytes)
      return size;
  }
  throw MachineError(fmt::format("{} has too little local memory for a sweep", device.name));
}

// docs/sweep.md proves that no path is lost by these two.
void define_short_cuts(opencl::ProgramSource& source, const Shard& shard) {
  const auto room = static_cast<int>(
      std::min(std::min(shard.report_bits, 128U) - shard.bound_bits, LaunchList::kMaxRiseBits));
  source.define("TOO_HIGH", kBit * room - kOddStep * static_cast<int>(kStrideSteps));
  const auto early_steps = static_cast<int>(shard.leaf_bits() + kEarlyStrides * kStrideSteps);
  const auto report_room = static_cast<int>(shard.report_bits - shard.bound_bits);
  source.define("EARLY_FALLS_STAY_LOW", kOddStep * early_steps < kTripling * report_room ? 1 : 0);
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
  opencl::ProgramSource source;
  source.define("GROUP_SIZE", group_size(device));
  source.define("PREFIX_BITS", shard.prefix_bits());
  source.define("MIN_VECTOR_CLASS", classes.least);
  source.define("VECTOR_CLASSES", classes.count);
  define_short_cuts(source, shard);
  KernelOutput::add_to(source);
  source.add_files({"jobs/collatz/wide.cl", "jobs/collatz/sweep/strides.cl",
                    "jobs/collatz/sweep/leaves.cl", "jobs/collatz/sweep/sweep.cl"});
  return source;
}

SweepDevice::SweepDevice(std::shared_ptr<opencl::Session> session, const Shard& shard)
    : OpenClSearchDevice(std::move(session)),
      shard_(shard),
      kernel_(session_->kernel(session_->build(sweep_source(shard, session_->device())),
                               "sweep_tiles")),
      tiles_(session_->allocate((1 + Tiles::kMaxPerBatch) * sizeof(DeviceTile))),
      output_(session_) {}

Steps SweepDevice::upload_tables() {
  const Bars bars = find_bars();
  co_await kPause;
  bars_ = tables_.upload(bars);
  masks_ = tables_.upload(start_masks(shard_.leaf_bits()));
  strides_ = tables_.upload(stride_table());
  powers_ = tables_.upload(powers_of_three(shard_.leaf_bits()));

  const VectorClasses classes = vector_classes(shard_.leaf_bits());
  vectors_ = session_->allocate(std::size_t{classes.count} * kExtensions / 8);
  for (unsigned i = 0; i < classes.count; ++i) {
    co_await kPause;
    const auto words = look_ahead_vector(bars, shard_.leaf_bits(), classes.least + i);
    tables_.write<std::uint32_t>(vectors_, words, i * words.size());
  }
}

void SweepDevice::follow(std::span<const Tile> tiles, Tally& tally) {
  if (follow_at_once(tiles, tally)) return;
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

bool SweepDevice::follow_at_once(std::span<const Tile> tiles, Tally& tally) {
  LaunchList list(shard_);
  const double units = units_per_group(tiles, session_->device());
  for (const Tile& tile : tiles) list.add(tile, units / units_per_extension(tile.prefix.height()));
  if (list.groups() > KernelOutput::kMaxGroups) return false;
  const auto output = launch(list);
  if (!output.deferrals) return false;
  const auto sums = output.sums;

  for (std::size_t i = 0, group = 1; i < tiles.size(); ++i) {
    for (const std::size_t end = list.entries()[1 + i].end_group(); group < end; ++group) {
      tally.add_low_paths(tiles[i].slice, sums[group].paths, sums[group].steps);
    }
  }
  for (const Deferral& deferral : *output.deferrals) {
    if (deferral.group == 0) continue;
    const Tile tile = list.part_of_group(deferral.group);
    const auto start = static_cast<std::uint32_t>(deferral.start);
    tally.follow(tile.slice,
                 tile.prefix.with_extension(start >> kTopBits).start(start % (1U << kTopBits)));
  }
  repeats_.pick(list.groups() - 1, [&](std::uint64_t place) {
    return Sample{list.part_of_group(1 + place), sums[1 + place]};
  });
  return true;
}

void SweepDevice::check_repeats() {
  repeats_.check(Tiles::kMaxPerBatch, [this](std::span<const Sample> samples) {
    LaunchList list(shard_);
    for (const Sample& sample : samples)
      list.add(sample.tile, std::ceil(sample.tile.extensions / 2.0));
    const auto again = launch(list).sums;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const std::size_t group = list.entries()[1 + i].first_group;
      const auto second_half =
          samples[i].tile.extensions > 1 ? again[group + 1] : collatz::GroupSums{};
      if (!samples[i].sums.is_sum_of(again[group], second_half)) return false;
    }
    return true;
  });
}

KernelOutput::Contents SweepDevice::launch(const LaunchList& list) {
  const std::vector<DeviceTile>& entries = list.entries();
  session_->write<DeviceTile>(tiles_, entries);
  const opencl::Launch size{list.groups(), group_size(session_->device()),
                            list.groups() * sizeof(collatz::GroupSums)};
  auto output = output_.run(kernel_, size, tiles_, static_cast<cl_uint>(entries.size()), bars_,
                            vectors_, masks_, strides_, powers_);
  if (session_->read<DeviceTile>(tiles_, entries.size()) != entries) {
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
