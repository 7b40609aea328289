#include "client/fft/gpu/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

#include "core/base/integer.hpp"

namespace residuum::mersenne {
namespace {

std::string describe_lines(const Lines& lines) {
  return fmt::format("{} ({}, {} on {} items)", lines.length(), fmt::join(lines.radices, "*"),
                     lines.count, lines.items);
}

}  // namespace

std::uint32_t Lines::length() const {
  return std::reduce(radices.begin(), radices.end(), 1U, std::multiplies());
}

std::vector<Stage> Lines::stages() const {
  std::vector<Stage> all;
  std::uint32_t blocks = 1;
  for (const std::uint32_t radix : radices) {
    Stage stage{.radix = radix, .blocks = blocks, .span = length() / blocks / radix};
    // Carries run across the columns, and the mirror of a point lies in the other row.
    stage.own_lines = (are_columns ? blocks == 1 : stage.span == 1) ? count : 1;
    stage.lane_groups = blocks == 1 ? 1 : radices.front();
    stage.lane_group_size = blocks == 1 ? items : std::bit_floor(items / stage.lane_groups);
    stage.butterflies = blocks / stage.lane_groups * stage.span * count / stage.own_lines;
    all.push_back(stage);
    blocks *= radix;
  }
  return all;
}

std::uint32_t Lines::item_points() const {
  return std::ranges::max(stages(), {}, &Stage::item_points).item_points();
}

std::size_t Plan::word_bytes() const {
  return words() * transform->word_bytes;
}

std::size_t Plan::spectrum_bytes() const {
  return points() * transform->limbs() * sizeof(std::uint64_t);
}

// A row that is its own mirror is there twice. Where roots of odd order are real, many are.
std::size_t Plan::multiplicand_bytes() const {
  return spectrum_bytes() / row_count() * 2 * pair_count();
}

std::size_t Plan::squaring_bytes() const {
  const std::size_t carried = launches == Launches::kChained ? carry_bytes() : register_bytes();
  return (has_middle_passes() ? 8 : 4) * spectrum_bytes() + 2 * carried;
}

std::size_t Plan::fixed_bytes() const {
  constexpr std::size_t kMaxTableBytesPerLine = 256;
  const std::size_t tables = pair_count() * other_local_bytes() + strips() * strip_weight_bytes() +
                             (std::size_t{row_count()} + column_count()) * kMaxTableBytesPerLine;
  const std::size_t second_spectrum = has_fused_middle() ? spectrum_bytes() : 0;
  return std::max(spectrum_bytes(), register_bytes()) + second_spectrum + carry_bytes() + tables;
}

std::size_t Plan::test_bytes() const {
  constexpr std::size_t kRegisters = 4;
  return fixed_bytes() + multiplicand_bytes() + kRegisters * register_bytes();
}

std::uint32_t Plan::pair_count() const {
  const std::uint32_t count = row_count();
  const std::uint32_t own_mirrors =
      (count % 2 == 0 ? 2 : 1) * (needs_inverse_roots() ? odd_part(count) : 1);
  return (count + own_mirrors) / 2;
}

// Either walk gets 64 bytes or more of a tile, but the points of a butterfly must lie whole tiles
// apart.
std::uint32_t Plan::tile_rows() const {
  return std::gcd(columns.count == 1 ? 4U : 2U, height() / columns.radices.back());
}

std::uint32_t Plan::tile_columns() const {
  return std::gcd(4U, width() / rows.radices.front());
}

std::uint32_t Plan::middle_rounds() const {
  return std::max(rows.item_points() / middle, 1U);
}

std::uint32_t Plan::middle_tasks_per_band() const {
  const std::uint32_t butterflies_per_task = middle_rounds() * rows.items;
  return (tile_rows() * width() + butterflies_per_task - 1) / butterflies_per_task;
}

bool Plan::needs_inverse_roots() const {
  return transform->numbers.conjugate({1, points()}) != points() - 1;
}

std::uint32_t Plan::row_roots() const {
  const Stage last = rows.stages().back();
  return last.blocks - 1 + (last.radix - 1) * (last.lane_groups + last.blocks / last.lane_groups);
}

// Each word of the first stage's butterfly has two factors and a phase.
std::size_t Plan::strip_weight_bytes() const {
  const std::size_t factors_bytes =
      std::max(std::bit_ceil(transform->limbs()), 2U) * sizeof(std::uint64_t);
  return (factors_bytes + 4) * 2 * columns.count * columns.radices.front();
}

std::size_t Plan::other_local_bytes() const {
  constexpr std::size_t kForBookkeeping = 128;
  const std::size_t root_bytes = std::bit_ceil(transform->limbs()) * sizeof(std::uint64_t);
  return row_roots() * root_bytes * (needs_inverse_roots() ? 2 : 1) + strip_weight_bytes() +
         kForBookkeeping;
}

std::uint32_t Plan::plain_items() const {
  return std::gcd(static_cast<std::uint32_t>(runs()), std::bit_floor(rows.items));
}

std::string Plan::describe() const {
  return fmt::format("{}, {} words = 2 x {} x {}{}, {}-byte parts{}", transform->name,
                     with_commas(words()), describe_lines(columns),
                     middle > 1 ? fmt::format("{} x ", middle) : "", describe_lines(rows),
                     part_bytes, launches == Launches::kChained ? ", chained" : "");
}

}  // namespace residuum::mersenne
