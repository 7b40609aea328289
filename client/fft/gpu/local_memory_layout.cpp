#include "client/fft/gpu/local_memory_layout.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace residuum::mersenne {
namespace {

// What GPUs serve from local memory in one go. A wrong guess costs only time.
constexpr std::uint32_t kBankedBytes = 128;

struct Strides {
  std::uint32_t lane_group;
  std::uint32_t line;
  std::uint32_t block;
};

// How many goes the first work-items need, on average, to touch one point each.
double goes_needed(const Stage& stage, std::uint32_t lines, Strides strides, std::uint32_t banks) {
  constexpr std::uint32_t kSampledItems = 64;
  const std::uint32_t sharers = lines / stage.own_lines;
  std::uint32_t goes = 0;
  for (std::uint32_t first = 0; first < kSampledItems; first += banks) {
    std::array<std::uint32_t, kBankedBytes> users{};
    std::uint32_t most = 1;
    for (std::uint32_t item = first; item < first + banks; ++item) {
      const std::uint32_t place = item % stage.lane_group_size;
      if (place >= stage.butterflies || item / stage.lane_group_size >= stage.lane_groups) continue;
      const std::uint32_t slot =
          item / stage.lane_group_size * strides.lane_group + place % sharers * strides.line +
          place / sharers / stage.span * strides.block + place / sharers % stage.span;
      most = std::max(most, ++users[slot % banks]);
    }
    goes += most;
  }
  return static_cast<double>(goes * banks) / kSampledItems;
}

struct ExchangeChoice {
  double goes;
  std::uint32_t room;  // For one lane group.
  LocalMemoryLayout::Exchange exchange;
};

ExchangeChoice best_exchange(const Stage& before, const Stage& after, std::uint32_t lines,
                             std::uint32_t banks, std::uint32_t lane_group_pitch) {
  const std::uint32_t blocks = after.blocks / after.lane_groups;
  ExchangeChoice best{1e9, 0, {}};
  for (std::uint32_t block = before.span; block < before.span + (blocks > 1 ? banks : 1); ++block) {
    for (std::uint32_t line = blocks * block; line < blocks * block + banks; ++line) {
      const std::uint32_t room = (lines - 1) * line + blocks * block;
      if (room > lane_group_pitch) break;
      const double goes =
          goes_needed(before, lines, {lane_group_pitch, line, before.radix * block}, banks) +
          goes_needed(after, lines, {lane_group_pitch, line, block}, banks);
      if (std::tie(goes, room) < std::tie(best.goes, best.room)) best = {goes, room, {line, block}};
    }
  }
  return best;
}

}  // namespace

LocalMemoryLayout choose_layout(const Lines& lines, std::uint32_t part_bytes,
                                std::size_t max_bytes) {
  const std::vector<Stage> stages = lines.stages();
  const std::uint32_t banks = kBankedBytes / part_bytes;
  const std::uint32_t lane_groups = lines.radices.front();
  const std::uint32_t least = stages.front().span * lines.count;
  const auto most = static_cast<std::uint32_t>(std::clamp<std::size_t>(
      max_bytes / part_bytes / lane_groups, least, least * 3 / 2 + 2 * banks));
  LocalMemoryLayout best{.exchanges = {}, .slowdown = 1e9};
  for (std::uint32_t lane_group = least; lane_group <= most && best.slowdown > 1; ++lane_group) {
    LocalMemoryLayout layout{.exchanges = {},
                             .lane_group = lane_group,
                             .total = lane_group * lane_groups,
                             .slowdown = 0};
    for (std::size_t i = 0; i + 1 < stages.size(); ++i) {
      const ExchangeChoice choice =
          best_exchange(stages[i], stages[i + 1], lines.count, banks, lane_group);
      layout.exchanges.push_back(choice.exchange);
      layout.slowdown += choice.goes;
    }
    layout.slowdown /= 2.0 * static_cast<double>(layout.exchanges.size());
    if (layout.slowdown < best.slowdown) best = std::move(layout);
  }
  return best;
}

}  // namespace residuum::mersenne
