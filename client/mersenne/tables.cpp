#include "client/mersenne/tables.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numbers>

namespace residuum::mersenne {
namespace {

using Root = std::complex<double>;

// exp(-2 pi i k / n). Whole quarter turns are taken exactly, which keeps the symmetries exact.
Root root_of_unity(std::uint64_t k, std::uint64_t n) {
  const std::uint64_t quarters = (4 * (k % n) + n / 2) / n;
  const long double rest = 4.0L * (k % n) - static_cast<long double>(quarters * n);
  const long double angle = rest / n * std::numbers::pi_v<long double> / 2;
  Root root(static_cast<double>(std::cos(angle)), static_cast<double>(-std::sin(angle)));
  for (std::uint64_t i = 0; i < quarters; ++i) root = {root.imag(), -root.real()};
  return root;
}

std::string small_roots() {
  constexpr std::uint64_t kMaxRadix = 16;
  std::string text;
  for (std::uint64_t n = 1; n <= kMaxRadix; ++n) {
    for (std::uint64_t k = 0; k < n; ++k) {
      const Root root = root_of_unity(k, n);
      text += fmt::format("{:.17e},{:.17e},", root.real(), root.imag());
    }
  }
  return text;
}

std::string butterfly_name(std::uint32_t radix) {
  return fmt::format("butterfly_{}", radix);
}

void add_butterflies(opencl::ProgramSource& source) {
  // A composite radix comes after its factors.
  constexpr std::array<std::pair<int, int>, 13> kGrids = {{{2, 1},
                                                           {3, 1},
                                                           {5, 1},
                                                           {7, 1},
                                                           {2, 2},
                                                           {2, 3},
                                                           {4, 2},
                                                           {3, 3},
                                                           {2, 5},
                                                           {4, 3},
                                                           {2, 7},
                                                           {3, 5},
                                                           {4, 4}}};
  for (const auto& [down, across] : kGrids) {
    source.instantiate("mersenne/butterfly.template.cl",
                       {{"NAME", butterfly_name(static_cast<std::uint32_t>(down * across))},
                        {"RADIX", fmt::to_string(down * across)},
                        {"DOWN", fmt::to_string(down)},
                        {"ACROSS", fmt::to_string(across)}});
  }
}

std::string shape(const LinePlan& line, const StagePlan& stage) {
  return fmt::format("shape_of({}, {}, {})", line.length, line.lines, stage.radix);
}

// The last stage takes the line's name.
void add_line(Transform& transform, const std::string& name, const LinePlan& line) {
  std::string previous;
  std::uint32_t previous_padding = 0;
  for (const StagePlan& stage : line.stages) {
    const std::string own =
        &stage == &line.stages.back() ? name : fmt::format("{}_at_{}", name, stage.stride);
    transform.source.instantiate("mersenne/stage.template.cl",
                                 {{"NAME", own},
                                  {"SHAPE", shape(line, stage)},
                                  {"BUTTERFLY", butterfly_name(stage.radix)},
                                  {"STRIDE", fmt::to_string(stage.stride)},
                                  {"PADDING", fmt::to_string(stage.padding)},
                                  {"TWIDDLES", fmt::to_string(transform.roots.size())},
                                  {"PREVIOUS", previous},
                                  {"PREVIOUS_PADDING", fmt::to_string(previous_padding)}});
    const std::uint64_t order = line.length / stage.stride;
    for (std::uint64_t k = 1; k < stage.radix; ++k) {
      for (std::uint64_t j = 0; j < order / stage.radix; ++j) {
        transform.roots.push_back(root_of_unity(j * k, order));
      }
    }
    previous = own;
    previous_padding = stage.padding;
  }
}

void add_middle_roots(Transform& transform, const Plan& plan) {
  transform.source.define("MIDDLE_BUTTERFLY", butterfly_name(plan.middle));
  transform.source.define("MIDDLE_TASKS", plan.middle_tasks());
  transform.source.define("MIDDLE_ROOTS", transform.roots.size());
  for (std::uint64_t frequency = 0; frequency < plan.height(); ++frequency) {
    for (std::uint64_t k = 0; k < plan.middle; ++k) {
      transform.roots.push_back(root_of_unity(frequency * k, plan.row_count()));
    }
  }
}

void add_row_roots(Transform& transform, const Plan& plan) {
  const std::uint64_t pairs = plan.row_count() / 2;
  const auto add_for_both_rows = [&](std::uint64_t pair, std::uint64_t column) {
    for (const std::uint64_t row : {pair, pair == 0 ? pairs : 2 * pairs - pair}) {
      transform.roots.push_back(root_of_unity(row * column, plan.points()));
    }
  };
  transform.source.define("WIDTH_ROOTS", transform.roots.size());
  for (std::uint64_t k = 0; k < plan.width(); ++k) {
    transform.roots.push_back(root_of_unity(k, plan.width()));
  }
  transform.source.define("ROW_ROOTS", transform.roots.size());
  for (std::uint64_t pair = 0; pair < pairs; ++pair) add_for_both_rows(pair, 1);

  transform.source.define("LEVEL_ROOTS", transform.roots.size());
  const std::uint64_t radix = plan.rows.stages.front().radix;
  const std::uint64_t spacing = plan.width() / radix;
  for (std::uint64_t pair = 0; pair < pairs; ++pair) {
    for (std::uint64_t b = 0; b < spacing; ++b) add_for_both_rows(pair, b);
    for (std::uint64_t k = 0; k < radix; ++k) add_for_both_rows(pair, k * spacing);
  }
}

}  // namespace

Transform make_transform(const Plan& plan) {
  Transform transform;
  opencl::ProgramSource& source = transform.source;
  source.define("HEIGHT", fmt::format("{}u", plan.height()));
  source.define("MIDDLE", fmt::format("{}u", plan.middle));
  source.define("WIDTH", fmt::format("{}u", plan.width()));
  source.define("STRIP", plan.columns.lines);
  source.define("TILE_PAIRS", plan.tile_pairs);
  source.define("PLAIN_GROUP", plan.plain_group);
  source.define("GROUP_SIZE", plan.group_size());
  source.define("SHARED_PARTS", std::max(plan.columns.shared_parts(), plan.rows.shared_parts()));
  source.define("COLUMN_FIRST", shape(plan.columns, plan.columns.stages.front()));
  source.define("COLUMN_LAST", shape(plan.columns, plan.columns.stages.back()));
  source.define("ROW_FIRST", shape(plan.rows, plan.rows.stages.front()));
  source.define("ROW_LAST", shape(plan.rows, plan.rows.stages.back()));
  source.define("SMALL_ROOTS", small_roots());
  source.add_files({"mersenne/fp64.cl", "mersenne/line.cl"});
  add_butterflies(source);
  add_line(transform, "column", plan.columns);
  add_line(transform, "row", plan.rows);
  add_row_roots(transform, plan);
  source.add_files({"mersenne/layout.cl", "mersenne/digits.cl", "mersenne/weights.cl",
                    "mersenne/columns.cl", "mersenne/rows.cl", "mersenne/registers.cl"});
  if (plan.middle > 1) {
    add_middle_roots(transform, plan);
    source.add_files({"mersenne/middle.cl"});
  }
  return transform;
}

Weights make_weights(const Plan& plan, std::uint32_t exponent) {
  Weights weights;
  const std::uint64_t words = plan.words();
  const auto add = [&](std::uint64_t word, long double scale) {
    const std::uint64_t phase = (words - word * exponent % words) % words;
    const long double weight = std::exp2(static_cast<long double>(phase) / words);
    weights.factors.push_back({static_cast<double>(weight), static_cast<double>(scale / weight)});
    weights.phases.push_back(static_cast<std::uint32_t>(phase));
  };
  const std::uint64_t words_per_row = words / plan.height();
  for (std::uint64_t row = 0; row < plan.height(); ++row) add(row * words_per_row, 1);
  for (std::uint64_t word = 0; word < words_per_row; ++word) add(word, 1.0L / plan.points());
  return weights;
}

}  // namespace residuum::mersenne
