// How a transform of a given length is cut into levels, lines and stages on a given device.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace residuum::mersenne {

struct GroupLimits {
  std::size_t items = 0;
  std::size_t local_bytes = 0;
};

// kernels/mersenne/stage.template.cl explains these.
struct StagePlan {
  std::uint32_t radix = 0;
  std::uint32_t stride = 0;
  std::uint32_t padding = 0;
};

struct LinePlan {
  std::uint32_t length = 0;
  std::uint32_t lines = 0;
  std::uint32_t items = 0;  // Per line.
  std::vector<StagePlan> stages;

  std::uint32_t shared_parts() const;
};

struct Plan {
  LinePlan columns;
  std::uint32_t middle = 1;
  LinePlan rows;
  std::uint32_t tile_pairs = 1;
  std::uint32_t plain_group = 1;  // For kernels in which work-items do not cooperate.

  std::uint32_t height() const { return columns.length; }
  std::uint32_t width() const { return rows.length; }
  std::uint32_t column_count() const { return middle * width(); }
  std::uint32_t row_count() const { return middle * height(); }
  std::uint32_t group_size() const { return rows.items * rows.lines; }
  std::uint32_t middle_tasks() const;
  std::size_t points() const { return std::size_t{height()} * column_count(); }
  std::size_t words() const { return 2 * points(); }

  std::string describe() const;
};

// Nothing if the length cannot be laid out within the limits.
std::optional<Plan> plan_transform(std::size_t words, GroupLimits limits);

}  // namespace residuum::mersenne
