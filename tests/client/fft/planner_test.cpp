#include "client/fft/gpu/planner.hpp"

#include <gmock/gmock.h>

#include <set>

#include "client/fft/gpu/candidates.hpp"
#include "client/fft/gpu/local_memory_layout.hpp"
#include "client/fft/gpu/schedule.hpp"
#include "client/fft/gpu/trial_order.hpp"
#include "client/opencl/named_gpus.hpp"

namespace residuum::mersenne {
namespace {

opencl::DeviceProfile gpu(std::size_t items, std::uint64_t local_kibibytes,
                          unsigned nvidia_capability) {
  opencl::DeviceProfile device;
  if (nvidia_capability > 0) add_nvidia_traits(device, nvidia_capability, 32, "470.42.01");
  device.compute_units = 40;
  device.megahertz = 1500;
  device.max_group_size = items;
  device.local_bytes = local_kibibytes << 10;
  return device;
}

void expect_within_limits(const Plan& plan, const opencl::DeviceProfile& device) {
  ASSERT_LT(plan.other_local_bytes(), device.local_bytes) << plan.describe();
  const std::size_t room = device.local_bytes - plan.other_local_bytes();
  for (const Lines& lines : {plan.columns, plan.rows}) {
    EXPECT_LE(lines.items, device.max_group_size) << plan.describe();
    EXPECT_LE(choose_layout(lines, plan.part_bytes, room).total * plan.part_bytes, room)
        << plan.describe();
  }
}

TEST(Planner, LaysOutEveryLengthOnUsualGpus) {
  for (const opencl::DeviceProfile& device : {gpu(256, 32, 0), gpu(1024, 48, 86)}) {
    for (const Transform& transform : transforms()) {
      for (const auto& entry : transform.largest_exponents) {
        const auto candidates = candidates_for(transform, entry.first, device);
        ASSERT_FALSE(candidates.empty()) << transform.name << " " << entry.first;
        EXPECT_EQ(candidates.back().plan.words(), entry.first);
      }
    }
  }
}

TEST(Planner, KeepsToWhatTheDeviceReports) {
  for (const opencl::DeviceProfile& device : {gpu(16, 4, 0), gpu(100, 16, 0), gpu(1024, 48, 86)}) {
    std::size_t plans = 0;
    for (const Transform& transform : transforms()) {
      for (const std::size_t length : {1U << 12, 1U << 18, 1U << 23}) {
        for (const Candidate& candidate : candidates_for(transform, length, device)) {
          expect_within_limits(candidate.plan, device);
          ++plans;
        }
      }
    }
    EXPECT_GT(plans, 10);
  }
}

TEST(Planner, CountsThePairsOfRowsThatTheTablesHold) {
  for (const Transform& transform : transforms()) {
    std::size_t plans = 0;
    for (const std::size_t length : {1U << 12, 3U << 10, 21U << 12, 45U << 6}) {
      if (!transform.largest_exponents.contains(length)) continue;
      for (const Candidate& each : candidates_for(transform, length, gpu(16, 16, 0))) {
        EXPECT_EQ(each.plan.pair_count(), make_root_tables(each.plan).pairs.size())
            << each.plan.describe();
        ++plans;
      }
    }
    EXPECT_GT(plans, 0) << transform.name;
  }
}

TEST(Planner, ChainsOnlyWhereGroupsAreKnownToSeeEachOther) {
  const auto launches_on = [](unsigned capability) {
    return candidates_for(transforms().front(), 1 << 20, gpu(256, 48, capability))[0].plan.launches;
  };
  EXPECT_EQ(launches_on(0), Launches::kSeparate);
  EXPECT_EQ(launches_on(61), Launches::kSeparate);
  EXPECT_EQ(launches_on(70), Launches::kChained);
  opencl::DeviceProfile outdated = gpu(256, 48, 0);
  add_nvidia_traits(outdated, 70, 32, "465.31");
  EXPECT_FALSE(outdated.has_coherent_groups);
}

opencl::Device device_of(const opencl::DeviceProfile& profile) {
  opencl::Device device;
  static_cast<opencl::DeviceProfile&>(device) = profile;
  device.has_fp64 = true;
  device.global_bytes = device.max_buffer_bytes = std::uint64_t{8} << 30;
  return device;
}

std::vector<Candidate> candidates_on(const opencl::DeviceProfile& profile, std::uint32_t exponent) {
  return candidates_for(TransformRequest{exponent, kAnyRoundoff, std::nullopt, std::nullopt},
                        device_of(profile));
}

bool prefers_fp64(const opencl::DeviceProfile& profile) {
  return std::ranges::min(candidates_on(profile, 136'279'841), {}, &Candidate::estimated_seconds)
      .plan.transform->needs_fp64();
}

TEST(Planner, PrefersFp64OnlyWhereItIsStrong) {
  for (const unsigned capability : {61U, 70U, 86U, 90U, 120U})
    EXPECT_EQ(prefers_fp64(gpu(1024, 48, capability)), capability == 70 || capability == 90)
        << capability;
  for (const std::string name : {"gfx90a:sramecc+:xnack-", "gfx1100", "Intel(R) Arc(TM) A770"}) {
    opencl::DeviceProfile device = gpu(256, 64, 0);
    name.starts_with("gfx") ? add_amd_traits(device, name, 64) : add_intel_traits(device, name);
    EXPECT_EQ(prefers_fp64(device), name.starts_with("gfx90a")) << name;
  }
}

TEST(Planner, AShortTuningMeetsSmallPlansAndLargeOnes) {
  for (const opencl::Device& device : opencl::named_gpus()) {
    std::vector<Rival> first = in_order_of_trial(candidates_for({136'279'841}, device));
    first.resize(8);
    const auto has = [&](auto trait) { return std::ranges::any_of(first, trait, &Rival::plan); };
    EXPECT_TRUE(has(&Plan::is_small)) << device.name;
    EXPECT_TRUE(has([](const Plan& plan) { return plan.middle == 1; })) << device.name;
    EXPECT_GE(device.groups_per_unit(first[0].plan.rows.items), 2) << device.name;
  }
}

TEST(Planner, OffersTheMersennePrimesOnlyBeyondTheHybridsWithFp32) {
  for (const std::uint32_t exponent : {136'279'841U, 999'999'937U}) {
    const bool is_offered = std::ranges::any_of(
        candidates_on(gpu(1024, 48, 86), exponent),
        [](const Candidate& each) { return each.plan.transform->name == "m31+m61"; });
    EXPECT_EQ(is_offered, exponent > 800'000'000) << exponent;
  }
}

TEST(Planner, TheLongestHybridsStillHaveAPlanToMoveOnTo) {
  const opencl::Device device = device_of(gpu(1024, 48, 86));
  for (const char* name : {"fp32+p28", "fp32+2p28"}) {
    const Transform& transform = transform_named(name);
    const auto [length, exponent] = *transform.largest_exponents.rbegin();
    const auto plans =
        longer_plans(candidates_for(transform, length, device).at(0).plan, exponent, device);
    ASSERT_FALSE(plans.empty()) << name;
    for (const Plan& plan : plans) EXPECT_TRUE(plan.transform->is_safe(plan.words(), exponent));
  }
}

using Cells = std::vector<std::pair<std::uint32_t, std::uint32_t>>;  // Rows and columns.

// What a task writes. A row of the rows' pass is a part of a row of the matrix.
Cells cells_of(const Task& task, const Plan& plan, const RootTables& tables) {
  Cells cells;
  const auto add = [&](std::uint32_t row, std::uint32_t rows, std::uint32_t column,
                       std::uint32_t columns) {
    for (std::uint32_t i = 0; i < rows * columns; ++i)
      cells.emplace_back(row + i / columns, column + i % columns);
  };
  const std::uint32_t tile_rows = plan.tile_rows();
  if (task.pass == Task::Pass::kFusedCarry) {
    const std::uint32_t leading = plan.leading_tasks();
    const std::uint32_t next = task.index % leading * plan.strips() / 2 + task.index / leading;
    const std::uint32_t strip = (next == 0 ? plan.strips() : next) - 1;
    add(0, plan.height(), strip * plan.columns.count, plan.columns.count);
  } else if (task.pass == Task::Pass::kRows) {
    for (const std::uint32_t start : tables.pairs[task.index]) {
      const std::uint32_t part = start / (tile_rows * plan.width());
      add(part / plan.middle * tile_rows + start % (tile_rows * plan.width()) / plan.tile_columns(),
          1, part % plan.middle * plan.width(), plan.width());
    }
  } else {
    add(task.index / plan.middle_tasks_per_band() * tile_rows, tile_rows, 0, plan.column_count());
  }
  return cells;
}

Cells cells_read(Cells written, const Plan& plan) {
  if (!plan.has_fused_middle()) return written;
  for (const auto& [row, column] : Cells(written))
    written.emplace_back(row, (column + plan.width()) % plan.column_count());
  return written;
}

// As the kernels decide it.
bool is_read_early(const Task& task, std::uint32_t row, std::uint32_t column, const Plan& plan,
                   EarlyPoints early) {
  if (task.pass == Task::Pass::kFusedCarry) {
    const std::uint32_t radix = plan.columns.radices.back();
    const std::uint32_t k = row / (plan.height() / radix);
    return k < early.rows || k >= radix - early.rows;
  }
  if (plan.has_middle_passes())
    return task.pass != Task::Pass::kRows && column / plan.width() < early.columns;
  return column % plan.width() / plan.rows.stages().front().span < early.columns;
}

// Runs two squarings in order, as one group would. A task that had to wait would wait for ever.
void expect_sound_schedule(const Plan& plan, std::size_t groups) {
  const RootTables tables = make_root_tables(plan);
  const Schedule schedule = make_schedule(plan, tables, groups);
  const EarlyPoints early = early_points(plan, groups);
  std::vector<std::uint32_t> done(schedule.counters);
  std::array<std::map<Cells::value_type, Task>, 2> spectra;
  for (std::size_t i = 0; i < 2 * schedule.tasks.size(); ++i) {
    const Task& task = schedule.tasks[i % schedule.tasks.size()];
    const std::size_t squarings = i / schedule.tasks.size() + 1 - task.is_first_pass;
    for (const Task::Wait wait : {task.for_early_points, task.for_late_points})
      ASSERT_EQ(done[wait.counter], squarings * wait.full);
    const bool is_carry = task.pass == Task::Pass::kFusedCarry;
    const auto& writers = spectra.at(plan.has_fused_middle() && is_carry ? 1 : 0);
    const Cells cells = cells_of(task, plan, tables);
    for (const auto& cell : cells_read(cells, plan)) {
      const auto writer = writers.find(cell);
      if (writer != writers.end() && writer->second.pass != task.pass) {
        const std::uint32_t counter = writer->second.done_counter;
        ASSERT_TRUE(counter == task.for_early_points.counter ||
                    (counter == task.for_late_points.counter &&
                     !is_read_early(task, cell.first, cell.second, plan, early)));
      }
    }
    for (const auto& cell : cells) {
      if (!is_carry || task.index >= plan.leading_tasks())
        spectra.at(plan.has_fused_middle() && !is_carry ? 1 : 0)[cell] = task;
    }
    ++done[task.done_counter];
  }
  EXPECT_EQ(spectra[0].size(), plan.points());
  std::set<std::pair<Task::Pass, std::uint32_t>> seen;
  for (const Task& task : schedule.tasks) EXPECT_TRUE(seen.insert({task.pass, task.index}).second);
  EXPECT_EQ(seen.size(), (plan.has_middle_passes() ? 2UL * plan.middle_tasks() : 0) +
                             tables.pairs.size() + plan.carry_tasks());
}

TEST(Schedule, EachPointIsAwaitedBeforeItIsReadAndNoTaskWaitsForALaterOne) {
  for (const char* name : {"fp64", "m31+m61"}) {
    for (const std::uint32_t middle : {1U, 2U, 3U}) {
      Plan plan{&transform_named(name), {{4, 6, 7}, 2, 32, true}, middle, {{6, 8}, 2, 32, false}};
      plan.launches = Launches::kChained;
      EXPECT_GT(early_points(plan, 16).columns * early_points(plan, 16).rows, 0);
      ASSERT_TRUE(middle < 3 || make_schedule(plan, make_root_tables(plan), 64).counters > 8);
      for (const std::size_t groups : {1U, 16U, 64U, 1000U}) {
        SCOPED_TRACE(plan.describe() + " on " + std::to_string(groups));
        expect_sound_schedule(plan, groups);
      }
    }
  }
}

}  // namespace
}  // namespace residuum::mersenne
