// Columns and rows cross everywhere, so each pass waits for the whole of the other. But the middle
// level and the rows work along the same rows. They take the matrix slab by slab, close on each
// other's heels, so that a slab stays in the cache for all three passes.
#include "client/fft/gpu/schedule.hpp"

#include <algorithm>
#include <numeric>

namespace residuum::mersenne {
namespace {

using Pass = Task::Pass;
using Indices = std::vector<std::uint32_t>;

// Tasks that wait for one counter, and add to one.
struct Batch {
  Pass pass;
  Indices indices;
  std::size_t awaited;
  std::size_t done_counter;
};

constexpr std::size_t kCarriesDone = 0;
constexpr std::size_t kRowsDone = 1;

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

std::vector<Batch> row_batches(const Plan& plan, const RootTables& tables, std::size_t groups) {
  if (plan.middle == 1) return {{Pass::kRows, up_to(tables.pairs.size()), kCarriesDone, kRowsDone}};
  // In slabs: far enough behind that the tasks awaited are done, and no further. The rows' tasks
  // are much the longer.
  constexpr std::size_t kRowsLag = 2;
  constexpr std::size_t kInverseLag = kRowsLag + 8;
  const std::vector<Slab> slabs = slabs_of(plan, tables, std::max<std::size_t>(groups / 8, 1));
  const auto cut = [](std::size_t slab) { return 2 + 2 * slab; };
  const auto squared = [](std::size_t slab) { return 3 + 2 * slab; };
  std::vector<Batch> batches;
  for (std::size_t step = 0; step < slabs.size() + kInverseLag; ++step) {
    // Before the first slab, these wrap around to beyond the last.
    if (const std::size_t s = step; s < slabs.size()) {
      batches.push_back({Pass::kForwardMiddle, slabs[s].middle_tasks, kCarriesDone, cut(s)});
    }
    if (const std::size_t s = step - kRowsLag; s < slabs.size()) {
      batches.push_back({Pass::kRows, slabs[s].pairs, cut(s), squared(s)});
    }
    if (const std::size_t s = step - kInverseLag; s < slabs.size()) {
      batches.push_back({Pass::kInverseMiddle, slabs[s].middle_tasks, squared(s), kRowsDone});
    }
  }
  return batches;
}

}  // namespace

Schedule make_schedule(const Plan& plan, const RootTables& tables, std::size_t groups) {
  std::vector<Batch> batches = row_batches(plan, tables, groups);
  batches.push_back({Pass::kFusedCarry, up_to(plan.strips() + 1), kRowsDone, kCarriesDone});

  std::vector<std::size_t> full(std::ranges::max(batches, {}, &Batch::done_counter).done_counter +
                                1);
  for (const Batch& batch : batches) full[batch.done_counter] += batch.indices.size();
  Schedule schedule{{}, full.size()};
  for (const Batch& batch : batches) {
    for (const std::uint32_t index : batch.indices) {
      schedule.tasks.push_back({batch.pass, static_cast<std::uint16_t>(batch.done_counter), index,
                                static_cast<std::uint32_t>(batch.awaited),
                                static_cast<std::uint32_t>(full[batch.awaited])});
    }
  }
  return schedule;
}

}  // namespace residuum::mersenne
