// How a transform of a given length is cut into levels, lines and stages, and who does what.
// kernels/fft/line.cl and stage.template.cl explain the terms.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "client/fft/transforms.hpp"

namespace residuum::mersenne {

// A radix as the product of two that come before it in kButterflies, or times 1 if it is written
// out.
struct Butterfly {
  std::uint32_t down;
  std::uint32_t across;

  constexpr std::uint32_t radix() const { return down * across; }
};

inline constexpr std::array<Butterfly, 13> kButterflies = {{{2, 1},
                                                            {3, 1},
                                                            {4, 1},
                                                            {5, 1},
                                                            {7, 1},
                                                            {2, 3},
                                                            {4, 2},
                                                            {3, 3},
                                                            {2, 5},
                                                            {4, 3},
                                                            {2, 7},
                                                            {3, 5},
                                                            {4, 4}}};

template <typename Unsigned>
constexpr Unsigned odd_part(Unsigned value) {
  return value >> std::countr_zero(value);
}

struct Stage {
  std::uint32_t radix = 0;
  std::uint32_t blocks = 0;
  std::uint32_t span = 0;
  std::uint32_t own_lines = 0;
  std::uint32_t lane_groups = 0;
  std::uint32_t lane_group_size = 0;
  std::uint32_t butterflies = 0;  // Of one lane group.

  std::uint32_t rounds() const { return (butterflies + lane_group_size - 1) / lane_group_size; }
  std::uint32_t item_points() const { return rounds() * own_lines * radix; }
};

// The lines that one work-group transforms.
struct Lines {
  std::vector<std::uint32_t> radices;  // At least two.
  std::uint32_t count = 2;
  std::uint32_t items = 0;  // At least the first radix.
  bool are_columns = false;

  std::uint32_t length() const;
  std::vector<Stage> stages() const;
  std::uint32_t item_points() const;
};

// How the passes of a run of squarings are launched.
enum class Launches {
  kSeparate,  // One for each, and carries go through a register. This works everywhere.
  kChained,   // One for all, and groups hand carries to each other.
};

struct Plan {
  const Transform* transform = nullptr;
  Lines columns;
  std::uint32_t middle = 1;
  Lines rows;
  std::uint32_t part_bytes = 8;
  Launches launches = Launches::kSeparate;

  std::uint32_t height() const { return columns.length(); }
  std::uint32_t width() const { return rows.length(); }
  std::uint32_t column_count() const { return middle * width(); }
  std::uint32_t row_count() const { return middle * height(); }
  std::uint32_t strips() const { return column_count() / columns.count; }
  std::size_t points() const { return std::size_t{height()} * column_count(); }
  std::size_t words() const { return 2 * points(); }
  std::size_t runs() const { return points() / columns.count; }

  // As kernels/fft/fused_middle.cl does it. No strip may lie across the halves.
  bool has_fused_middle() const {
    return launches == Launches::kChained && middle == 2 && width() % columns.count == 0;
  }
  bool has_middle_passes() const { return middle > 1 && !has_fused_middle(); }
  // The fused carry's tasks that write no strip, and come before those that do.
  std::uint32_t leading_tasks() const { return has_fused_middle() ? 2 : 1; }
  std::uint32_t carry_tasks() const { return leading_tasks() + strips(); }

  // Its work-items hold at most half the points that they might, so more of them run at once.
  bool is_small() const {
    return 2 * std::max(columns.item_points(), rows.item_points()) <= transform->item_points;
  }

  // Of the larger kind of group.
  std::uint32_t group_points() const { return std::max(height() * columns.count, 2 * width()); }
  // Plans of one size class ask about the same of a compute unit.
  using SizeClass = std::pair<std::uint32_t, bool>;
  SizeClass size_class() const { return {std::bit_ceil(group_points()), is_small()}; }

  ConstantsPtr constants() const { return transform->numbers.constants_for(words()); }

  std::size_t word_bytes() const;  // Of all words.
  std::size_t carry_bytes() const { return runs() * sizeof(std::int64_t); }
  std::size_t register_bytes() const { return word_bytes() + carry_bytes(); }
  std::size_t spectrum_bytes() const;
  std::size_t multiplicand_bytes() const;
  // Read and written by one of a run of squarings.
  std::size_t squaring_bytes() const;
  // Of all but registers and multiplicands.
  std::size_t fixed_bytes() const;
  // At least all that a PRP test allocates.
  std::size_t test_bytes() const;

  std::uint32_t pair_count() const;
  std::uint32_t tile_rows() const;
  std::uint32_t tile_columns() const;
  std::uint32_t middle_rounds() const;
  std::uint32_t middle_tasks_per_band() const;
  std::uint32_t middle_tasks() const { return height() / tile_rows() * middle_tasks_per_band(); }
  // Whether conjugating a root fails to invert it.
  bool needs_inverse_roots() const;
  // How many a pair of rows uses, without their inverses.
  std::uint32_t row_roots() const;
  std::size_t strip_weight_bytes() const;
  // What a group needs besides room to exchange points.
  std::size_t other_local_bytes() const;
  // For kernels in which work-items do not cooperate.
  std::uint32_t plain_items() const;

  // Plans with the same description are the same.
  std::string describe() const;
};

}  // namespace residuum::mersenne
