#include "client/mersenne/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace residuum::mersenne {
namespace {

constexpr std::uint32_t kMaxPointsPerItem = 16;
constexpr std::size_t kMaxStages = 4;
constexpr std::size_t kMaxGroupItems = 256;
constexpr std::uint32_t kMaxMiddle = 16;
// Two points fill a 32-byte sector of memory; wider strips and tiles measured no faster.
constexpr std::uint32_t kStrip = 2;
constexpr std::uint32_t kTilePairs = 2;
// Local memory serves this many 8-byte parts at once, if they lie in different banks.
constexpr std::uint32_t kBanks = 16;

// Odd radices come first, since a first stage of odd radix needs no padding.
constexpr std::array<std::uint32_t, 13> kRadices = {15, 9, 7, 5, 3, 14, 10, 6, 12, 16, 8, 4, 2};

using Radices = std::vector<std::uint32_t>;

void list_factorings(std::uint32_t rest, std::size_t first_choice, Radices& chosen,
                     std::vector<Radices>& all) {
  if (rest == 1) all.push_back(chosen);
  if (rest == 1 || chosen.size() == kMaxStages) return;
  for (std::size_t choice = first_choice; choice < kRadices.size(); ++choice) {
    if (rest % kRadices[choice] != 0) continue;
    chosen.push_back(kRadices[choice]);
    list_factorings(rest / kRadices[choice], choice, chosen, all);
    chosen.pop_back();
  }
}

// Makes the places that consecutive butterflies write to consecutive modulo the banks.
std::uint32_t padding_after(std::uint32_t radix, std::uint32_t stride, std::uint32_t lines) {
  if (stride == 1) return 1 - radix % 2;
  const std::uint32_t banks = std::max(kBanks / lines, 1U);
  return (banks - stride * (radix - 1) % banks) % banks;
}

LinePlan lay_out_line(std::uint32_t length, std::uint32_t lines, const Radices& radices,
                      std::uint32_t points_per_item) {
  LinePlan line{.length = length, .lines = lines, .items = 1, .stages = {}};
  std::uint32_t stride = 1;
  for (const std::uint32_t radix : radices) {
    const std::uint32_t rounds = std::max(points_per_item / radix, 1U);
    line.items = std::max(line.items, (length / radix + rounds - 1) / rounds);
    const bool is_last = stride * radix == length;
    line.stages.push_back({radix, stride, is_last ? 0 : padding_after(radix, stride, lines)});
    stride *= radix;
  }
  return line;
}

// Time in units of one stage with every work-item busy.
double line_cost(const LinePlan& line) {
  double cost = 0;
  for (const StagePlan& stage : line.stages) {
    const double rounds = std::ceil(static_cast<double>(line.length) / stage.radix / line.items);
    cost += rounds * stage.radix * line.items / line.length;
  }
  return cost;
}

std::optional<LinePlan> plan_line(std::uint32_t length, std::uint32_t lines,
                                  std::uint32_t points_per_item, GroupLimits limits) {
  std::vector<Radices> factorings;
  Radices chosen;
  list_factorings(length, 0, chosen, factorings);
  std::optional<LinePlan> best;
  for (const Radices& radices : factorings) {
    if (std::ranges::max(radices) > points_per_item + points_per_item / 4) continue;
    LinePlan line = lay_out_line(length, lines, radices, points_per_item);
    // One more part is for the group's round-off and ticket.
    const bool fits = std::size_t{line.items} * lines <= std::min(limits.items, kMaxGroupItems) &&
                      (line.shared_parts() + 1) * sizeof(double) <= limits.local_bytes;
    if (fits && (!best || line_cost(line) < line_cost(*best))) best = std::move(line);
  }
  return best;
}

double plan_cost(const Plan& plan) {
  constexpr double kCostOfMiddle = 4;  // Two more passes over memory.
  const double lopsidedness = std::abs(std::log2(1.0 * plan.height() / plan.width()));
  return line_cost(plan.columns) + line_cost(plan.rows) + (plan.middle > 1 ? kCostOfMiddle : 0) +
         lopsidedness / 2;
}

std::optional<Plan> plan_levels(std::uint32_t height, std::uint32_t middle, std::uint32_t width,
                                std::uint32_t points_per_item, GroupLimits limits) {
  if (height % 2 != 0) return std::nullopt;
  auto rows = plan_line(width, 2, points_per_item, limits);
  auto columns = plan_line(height, kStrip, points_per_item, limits);
  if (!rows || !columns) return std::nullopt;
  // The passes can then follow each other within one kernel.
  const std::uint32_t group_size = std::max(rows->items * 2, columns->items * kStrip);
  rows->items = group_size / 2;
  columns->items = group_size / kStrip;
  const auto largest_group = std::bit_floor(std::min(limits.items, kMaxGroupItems));
  return Plan{.columns = *columns,
              .middle = middle,
              .rows = *rows,
              .tile_pairs = std::gcd(height * middle / 2, kTilePairs),
              .plain_group = std::gcd(height * width, static_cast<std::uint32_t>(largest_group))};
}

std::optional<Plan> best_plan(std::uint32_t points, std::uint32_t points_per_item,
                              GroupLimits limits) {
  std::optional<Plan> best;
  for (std::uint32_t middle = 1; middle <= kMaxMiddle; middle *= 2) {
    for (std::uint32_t width = 4; points % (middle * width) == 0; width *= 2) {
      auto plan = plan_levels(points / middle / width, middle, width, points_per_item, limits);
      if (plan && (!best || plan_cost(*plan) < plan_cost(*best))) best = std::move(plan);
    }
  }
  return best;
}

std::string describe_line(const LinePlan& line) {
  Radices radices;
  for (const StagePlan& stage : line.stages) radices.push_back(stage.radix);
  return fmt::format("{} ({})", line.length, fmt::join(radices, "*"));
}

}  // namespace

std::uint32_t LinePlan::shared_parts() const {
  std::uint32_t most_padding = 0;
  for (const StagePlan& stage : stages) {
    most_padding = std::max(most_padding, length / (stage.stride * stage.radix) * stage.padding);
  }
  return (length + most_padding) * lines;
}

std::uint32_t Plan::middle_tasks() const {
  const std::uint32_t butterflies_per_task = kMaxPointsPerItem / middle * group_size();
  return (height() * width() + butterflies_per_task - 1) / butterflies_per_task;
}

std::string Plan::describe() const {
  return fmt::format("{} x {}{}", describe_line(columns),
                     middle > 1 ? fmt::format("{} x ", middle) : "", describe_line(rows));
}

std::optional<Plan> plan_transform(std::size_t words, GroupLimits limits) {
  if (words == 0 || words % 2 != 0 || words > UINT32_MAX / 2) return std::nullopt;
  const auto points = static_cast<std::uint32_t>(words / 2);
  // A short transform fills a large GPU only if its points are spread over more work-items.
  constexpr std::uint32_t kShortTransformPoints = 1 << 19;
  if (points <= kShortTransformPoints) {
    if (auto plan = best_plan(points, kMaxPointsPerItem / 2, limits); plan && plan->middle == 1) {
      return plan;
    }
  }
  return best_plan(points, kMaxPointsPerItem, limits);
}

}  // namespace residuum::mersenne
