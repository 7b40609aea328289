// Columns and rows cross everywhere, so each pass waits for the whole of the other. While its last
// wave runs, the groups that have no task left read what they can for the next pass.
//
// The middle level and the rows work along the same rows. They take the matrix slab by slab, close
// on each other's heels, so that a slab stays in the cache for all three passes.
#include "client/fft/gpu/schedule.hpp"

#include <algorithm>
#include <numeric>

namespace residuum::mersenne {
namespace {

using Pass = Task::Pass;
using Indices = std::vector<std::uint32_t>;

// The counters. Two more follow for each slab.
enum : std::uint32_t { kNothing, kEarlyCarries, kLateCarries, kEarlyRows, kLateRows, kSlabs };

struct Slab {
  Indices middle_tasks;
  Indices pairs;
};

Indices up_to(std::size_t count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

// The least sets of bands that hold the mirrors of all their rows.
std::vector<Slab> min_slabs(const Plan& plan, const RootTables& tables) {
  const std::uint32_t band_points = plan.tile_rows() * plan.column_count();
  Indices leaders = up_to(plan.height() / plan.tile_rows());
  const auto leader_of = [&](std::uint32_t band) {
    while (leaders[band] != band) band = leaders[band];
    return band;
  };
  for (const auto& [row, mirror] : tables.pairs) {
    leaders[leader_of(mirror / band_points)] = leader_of(row / band_points);
  }
  std::vector<Slab> slabs(leaders.size());
  for (const std::uint32_t task : up_to(plan.middle_tasks())) {
    slabs[leader_of(task / plan.middle_tasks_per_band())].middle_tasks.push_back(task);
  }
  for (const std::uint32_t pair : up_to(tables.pairs.size())) {
    slabs[leader_of(tables.pairs[pair][0] / band_points)].pairs.push_back(pair);
  }
  std::erase_if(slabs, [](const Slab& slab) { return slab.pairs.empty(); });
  return slabs;
}

std::vector<Slab> slabs_of(const Plan& plan, const RootTables& tables, std::size_t min_pairs) {
  std::vector<Slab> slabs(1);
  for (const Slab& least : min_slabs(plan, tables)) {
    if (slabs.back().pairs.size() >= min_pairs) slabs.emplace_back();
    std::ranges::copy(least.middle_tasks, std::back_inserter(slabs.back().middle_tasks));
    std::ranges::copy(least.pairs, std::back_inserter(slabs.back().pairs));
  }
  return slabs;
}

// How many points the first butterfly after the fused carry takes from a row.
std::uint32_t radix_after_carries(const Plan& plan) {
  return plan.has_middle_passes() ? plan.middle : plan.rows.radices.front();
}

class TaskLister {
 public:
  TaskLister(const Plan& plan, const RootTables& tables, std::size_t groups)
      : plan_(plan), tables_(tables), groups_(groups), early_(early_points(plan, groups)) {}

  std::vector<Task> list() && {
    plan_.has_middle_passes() ? add_slabs() : add_rows();
    add_carries();
    return std::move(tasks_);
  }

 private:
  // For a task that writes last in this band of tiles.
  std::uint32_t counter_of_band(std::uint32_t band) const {
    const std::uint32_t radix = plan_.columns.radices.back();
    const std::uint32_t k = band * plan_.tile_rows() / (plan_.height() / radix);
    return k < early_.rows || k >= radix - early_.rows ? kEarlyRows : kLateRows;
  }

  void add_rows() {
    const std::uint32_t band_points = plan_.tile_rows() * plan_.column_count();
    for (std::uint32_t index = 0; const auto& [row, mirror] : tables_.pairs) {
      const std::uint32_t done =
          std::min(counter_of_band(row / band_points), counter_of_band(mirror / band_points));
      tasks_.push_back({Pass::kRows, index++, done, 1, {kEarlyCarries}, {kLateCarries}});
    }
  }

  void add_slabs() {
    const std::vector<Slab> slabs = slabs_of(plan_, tables_, std::max<std::size_t>(groups_ / 8, 1));
    // In slabs: far enough behind that the tasks awaited are done. The rows' tasks are much the
    // longer. Where there are too many slabs for a cache, it pays to risk a wait.
    const bool are_few = slabs.size() <= 32;
    const std::size_t rows_lag = are_few ? 5 : 2;
    const std::size_t inverse_lag = are_few ? 15 : 10;
    const auto cut = [](std::size_t slab) { return static_cast<std::uint32_t>(kSlabs + 2 * slab); };
    const auto squared = [&](std::size_t slab) { return cut(slab) + 1; };
    for (std::size_t step = 0; step < slabs.size() + inverse_lag; ++step) {
      // Before the first slab, these wrap around to beyond the last.
      if (const std::size_t s = step; s < slabs.size()) {
        for (const std::uint32_t index : slabs[s].middle_tasks)
          tasks_.push_back(
              {Pass::kForwardMiddle, index, cut(s), 1, {kEarlyCarries}, {kLateCarries}});
      }
      if (const std::size_t s = step - rows_lag; s < slabs.size()) {
        for (const std::uint32_t index : slabs[s].pairs)
          tasks_.push_back({Pass::kRows, index, squared(s), 0, {kNothing}, {cut(s)}});
      }
      if (const std::size_t s = step - inverse_lag; s < slabs.size()) {
        for (const std::uint32_t index : slabs[s].middle_tasks) {
          const std::uint32_t done = counter_of_band(index / plan_.middle_tasks_per_band());
          tasks_.push_back({Pass::kInverseMiddle, index, done, 0, {squared(s)}, {kNothing}});
        }
      }
    }
  }

  // The leading tasks write nothing. The others take the strips in order, of both halves in turn if
  // the middle level is fused.
  void add_carries() {
    const std::uint32_t early_columns =
        plan_.column_count() / plan_.leading_tasks() / radix_after_carries(plan_) * early_.columns;
    for (const std::uint32_t index : up_to(plan_.carry_tasks())) {
      const std::uint32_t turn = index / plan_.leading_tasks();
      const bool is_early = turn > 0 && (turn - 1) * plan_.columns.count < early_columns;
      const std::uint32_t done = is_early ? kEarlyCarries : kLateCarries;
      tasks_.push_back({Pass::kFusedCarry, index, done, 0, {kEarlyRows}, {kLateRows}});
    }
  }

  const Plan& plan_;
  const RootTables& tables_;
  std::size_t groups_;
  EarlyPoints early_;
  std::vector<Task> tasks_;
};

}  // namespace

EarlyPoints early_points(const Plan& plan, std::size_t groups) {
  // Part of the last wave is done too, by the time that a group finds no task left.
  const std::size_t running = (7 * groups + 9) / 10;
  const auto before_last_wave = [running](std::size_t points, std::size_t tasks) {
    return static_cast<std::uint32_t>(points * (tasks - std::min(tasks, running)) / tasks);
  };
  const std::size_t row_tasks = plan.has_middle_passes()
                                    ? std::min(plan.pair_count(), plan.middle_tasks())
                                    : plan.pair_count();
  return {before_last_wave(radix_after_carries(plan), plan.strips()),
          before_last_wave(plan.columns.radices.back(), row_tasks) / 2};
}

Schedule make_schedule(const Plan& plan, const RootTables& tables, std::size_t groups) {
  std::vector<Task> tasks = TaskLister(plan, tables, groups).list();
  const std::uint32_t last = std::ranges::max(tasks, {}, &Task::done_counter).done_counter;
  std::vector<std::uint32_t> full(std::max<std::uint32_t>(last + 1, kSlabs));
  for (const Task& task : tasks) ++full[task.done_counter];
  for (Task& task : tasks) {
    for (Task::Wait* wait : {&task.for_early_points, &task.for_late_points})
      wait->full = full.at(wait->counter);
  }
  return {std::move(tasks), full.size()};
}

}  // namespace residuum::mersenne
