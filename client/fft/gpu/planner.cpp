// A task takes about as long as its busiest work-item, whose work is counted here in units of one
// point's trip through local memory. The constants are fitted to kernel times on an H100.
#include "client/fft/gpu/planner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <tuple>

namespace residuum::mersenne {
namespace {

using Radices = std::vector<std::uint32_t>;

constexpr std::size_t kMaxStages = 4;  // The kernels allow for one less, as MAX_WRAPS.
constexpr std::uint32_t kMaxItems = 256;
constexpr std::size_t kLikeliestKept = 12;

constexpr double kCyclesPerUnit = 198;
constexpr double kUnitsPerRadixBit = 0.35;
constexpr double kUnitsPerOddFactor = 0.2;
constexpr double kUnitsPerRadixTwo = 0.15;
constexpr double kUnitsPerTwiddle = 0.6;
constexpr double kUnitsPerExchange = 0.5;
constexpr double kUnitsPerWideLaneGroup = 0.6;
constexpr double kUnitsPerRound = 0.5;
constexpr double kUnitsPerLimbMoved = 1;
constexpr double kUnitsPerCarry = 4.5;
constexpr double kUnitsPerLoneColumn = 7;
constexpr double kUnitsPerLoneOddLimb = 14;
constexpr double kUnitsPerTask = 12;
constexpr double kUnitsPerPass = 15;
// Where arithmetic sets the pace, an odd factor costs more in the rows than elsewhere.
constexpr double kOddModularRows = 1.2;
// A group that has a compute unit to itself leaves it idle at each barrier. This is a guess.
constexpr double kLoneGroup = 2;
// In a chain, the middle passes find their slab in the cache, and overlap the rows' arithmetic.
constexpr double kChainedMiddleShare = 0.65;
constexpr double kChainedMiddleShareOfLittleArithmetic = 0.85;
// A fused middle level doubles the reads, and the room that a spectrum takes in the cache.
constexpr double kFusedMiddlePerLimb = 0.11;
// Of the time, where FP64 has half the rate of FP32.
constexpr double kFp64PipeShare = 0.3;

void list_factorings(std::uint32_t rest, Radices& chosen, std::vector<Radices>& all) {
  if (rest == 1 && chosen.size() >= 2) all.push_back(chosen);
  if (chosen.size() == kMaxStages) return;
  for (const Butterfly& butterfly : kButterflies) {
    if (rest % butterfly.radix() != 0) continue;
    chosen.push_back(butterfly.radix());
    list_factorings(rest / butterfly.radix(), chosen, all);
    chosen.pop_back();
  }
}

struct Priced {
  Lines lines;
  double units;
};

class Planner {
 public:
  Planner(const Transform& transform, const opencl::DeviceProfile& device)
      : transform_(transform),
        device_(device),
        max_items_(std::min(static_cast<std::uint32_t>(device.max_group_size), kMaxItems)) {}

  void add_candidates(std::vector<Candidate>& all, std::uint32_t height, std::uint32_t middle,
                      std::uint32_t width) {
    for (std::uint32_t strip = transform_.carry_words / 2; strip <= 4; strip *= 2) {
      if (middle * width % strip != 0) continue;
      for (const Priced& columns : best_lines(height, strip, true)) {
        for (const Priced& rows : best_lines(width, 2, false)) {
          // The groups of a chain take tasks of every pass.
          if (device_.has_coherent_groups && columns.lines.items != rows.lines.items) continue;
          if (auto candidate = join(columns, middle, rows)) all.push_back(std::move(*candidate));
        }
      }
    }
  }

 private:
  double butterfly_units(std::uint32_t radix) const {
    return transform_.effort *
           (kUnitsPerRadixBit * std::log2(radix) + kUnitsPerOddFactor * std::log2(odd_part(radix)) +
            (radix == 2 ? kUnitsPerRadixTwo : 0));
  }

  std::optional<double> units_of(const Lines& lines) const {
    const std::vector<Stage> stages = lines.stages();
    if (!lines.are_columns && !std::has_single_bit(stages.back().radix)) return std::nullopt;
    // Rows leave a few registers to spare.
    const std::uint32_t max_points = transform_.item_points * (lines.are_columns ? 8 : 9) / 8;
    double units = kUnitsPerTask;
    for (const Stage& stage : stages) {
      if (stage.item_points() > max_points) return std::nullopt;
      const double waiting = stage.blocks > 1 && stage.lane_group_size > device_.wave_width
                                 ? kUnitsPerWideLaneGroup
                                 : 0;
      const double twiddled = lines.are_columns && stage.blocks == 1 ? 0 : 1 - 1.0 / stage.radix;
      const double per_point =
          transform_.effort * (kUnitsPerExchange + kUnitsPerTwiddle * twiddled) +
          butterfly_units(stage.radix) + waiting;
      // Work-items that idle leave more of the unit to the others.
      const double even_share = 1.0 * lines.length() * lines.count / lines.items;
      units += (stage.item_points() + even_share) / 2 * per_point + stage.rounds() * kUnitsPerRound;
    }
    const Stage& moving = lines.are_columns ? stages.back() : stages.front();
    units += moving.item_points() * kUnitsPerLimbMoved * transform_.limbs();
    if (!lines.are_columns) {
      // For the roots that each pair brings along.
      units += 2 * kUnitsPerLimbMoved * transform_.limbs() * stages.back().blocks / lines.items;
      if (transform_.effort > 1 && !std::has_single_bit(lines.length())) units *= kOddModularRows;
    } else {
      // A single column has twice the carries to send, and half the bytes in a row.
      const double lone = lines.count == 1
                              ? kUnitsPerLoneColumn + transform_.limbs() % 2 * kUnitsPerLoneOddLimb
                              : 0;
      units +=
          stages.front().item_points() * (kUnitsPerCarry * std::sqrt(transform_.effort) + lone);
    }
    return units;
  }

  // One for each size of group that will do.
  const std::vector<Priced>& best_lines(std::uint32_t length, std::uint32_t count,
                                        bool are_columns) {
    const auto [entry, is_new] = best_lines_.try_emplace({length, count, are_columns});
    if (!is_new || length * count > max_items_ * transform_.item_points) return entry->second;
    std::vector<Radices> factorings;
    Radices chosen;
    list_factorings(length, chosen, factorings);
    // Where costs tie, large radices do better early.
    std::ranges::sort(factorings, std::greater());
    const std::uint32_t step = std::min(max_items_, device_.wave_width);
    for (std::uint32_t items = step; items <= max_items_; items += step) {
      const bool is_sensible = items * transform_.item_points >= length * count &&
                               (items == step || items * 2 <= length * count);
      if (!is_sensible) continue;
      std::optional<Priced> best;
      for (const Radices& radices : factorings) {
        if (radices.front() > items) continue;
        Lines lines{radices, count, items, are_columns};
        const auto units = units_of(lines);
        if (units && (!best || *units < best->units - 1e-6)) best = {std::move(lines), *units};
      }
      if (best) entry->second.push_back(std::move(*best));
    }
    return entry->second;
  }

  // The largest parts that leave room for gaps, and else the smallest.
  bool choose_parts(Plan& plan) const {
    const std::size_t points = plan.group_points();
    for (const std::uint32_t bytes : {16U, 8U}) {
      plan.part_bytes = bytes;
      if (bytes == 16 && (transform_.limbs() != 2 || plan.rows.item_points() > 8)) continue;
      if (points * bytes * 9 / 8 + plan.other_local_bytes() <= device_.local_bytes) return true;
    }
    plan.part_bytes = 4;
    return points * plan.part_bytes + plan.other_local_bytes() <= device_.local_bytes;
  }

  // A task is quicker when it has its unit to itself, as it may in the last wave.
  double pass_units(double tasks, std::uint32_t items, double task_units) const {
    const double waves = tasks / static_cast<double>(device_.resident_groups(items));
    if (device_.groups_per_unit(items) < 2) task_units *= kLoneGroup;
    return kUnitsPerPass + task_units * (0.4 * std::ceil(waves) + 0.6 * waves);
  }

  std::optional<Candidate> join(const Priced& columns, std::uint32_t middle,
                                const Priced& rows) const {
    Plan plan{.transform = &transform_,
              .columns = columns.lines,
              .middle = middle,
              .rows = rows.lines,
              .launches = device_.has_coherent_groups ? Launches::kChained : Launches::kSeparate};
    if (!choose_parts(plan)) return std::nullopt;
    double units = pass_units(plan.carry_tasks(), plan.columns.items, columns.units) +
                   pass_units(plan.row_count() / 2.0 + 1, plan.rows.items, rows.units);
    if (plan.has_fused_middle()) units *= 1 + kFusedMiddlePerLimb * transform_.limbs();
    if (plan.part_bytes == 4) units *= 1.25;
    if (plan.has_middle_passes()) {
      const double per_point = 2 * kUnitsPerLimbMoved * transform_.limbs() +
                               (butterfly_units(middle) + transform_.effort - 1) * 0.6;
      const double chained_share =
          transform_.effort > 1 ? kChainedMiddleShare : kChainedMiddleShareOfLittleArithmetic;
      const double share = device_.has_coherent_groups ? chained_share : 1;
      units += 2 * share *
               pass_units(plan.middle_tasks(), plan.rows.items,
                          kUnitsPerTask + plan.middle_rounds() * middle * per_point);
    }
    if (plan.needs_inverse_roots()) units *= 1.2;
    if (transform_.needs_fp64()) units *= std::max(kFp64PipeShare * device_.fp64_slowness / 2, 1.0);
    const double hertz = std::max(device_.megahertz, 1U) * 1e6;
    return Candidate{std::move(plan), units * kCyclesPerUnit / hertz};
  }

  const Transform& transform_;
  const opencl::DeviceProfile& device_;
  std::uint32_t max_items_;
  std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, std::vector<Priced>> best_lines_;
};

}  // namespace

std::vector<Candidate> candidates_for(const Transform& transform, std::size_t words,
                                      const opencl::DeviceProfile& device) {
  const auto points = static_cast<std::uint32_t>(words / 2);
  Radices middles = {1};
  for (const Butterfly& butterfly : kButterflies) middles.push_back(butterfly.radix());

  Planner planner(transform, device);
  std::vector<Candidate> all;
  constexpr std::uint32_t kLongestRow = 2048;
  for (const std::uint32_t middle : middles) {
    for (std::uint32_t width = 4; width <= kLongestRow; width += 2) {
      if (points % (middle * width) == 0) {
        planner.add_candidates(all, points / middle / width, middle, width);
      }
    }
  }
  std::ranges::stable_sort(all, {}, &Candidate::estimated_seconds);
  // The model is of one card, and another may want smaller groups.
  std::vector<Candidate> kept;
  std::set<Plan::SizeClass> size_classes;
  for (Candidate& candidate : all) {
    if (size_classes.insert(candidate.plan.size_class()).second || kept.size() < kLikeliestKept)
      kept.push_back(std::move(candidate));
  }
  return kept;
}

}  // namespace residuum::mersenne
