#include "client/fft/gpu/tables.hpp"

#include <bit>

namespace residuum::mersenne {
namespace {

// In units of 1 / words.
std::uint64_t phase_of(std::uint64_t word, const Plan& plan, std::uint32_t exponent) {
  return (plan.words() - word * exponent % plan.words()) % plan.words();
}

std::uint64_t phase_of_row(std::uint64_t row, const Plan& plan, std::uint32_t exponent) {
  return phase_of(row * 2 * plan.column_count(), plan, exponent);
}

RootEntry inverse_of(RootEntry entry, const Plan& plan) {
  return {plan.points() - entry.k % plan.points(), entry.is_twist, -entry.row};
}

// Which frequency a block stands for, when the stages before have cut a line into `blocks`.
std::uint64_t frequency_of(std::uint32_t block, std::uint32_t blocks, const Lines& lines) {
  std::uint64_t frequency = 0;
  std::uint64_t place = 1;
  for (auto radix = lines.radices.begin(); blocks > 1; place *= *radix++) {
    blocks /= *radix;
    frequency += block / blocks % *radix * place;
  }
  return frequency;
}

// The frequency that the column transform leaves in each row of the spectrum.
std::vector<std::uint64_t> row_frequencies(const Plan& plan) {
  const std::uint32_t blocks = plan.columns.stages().back().blocks;
  std::vector<std::uint64_t> frequencies;
  for (std::uint32_t row = 0; row < plan.height(); ++row) {
    const std::uint32_t block = row % blocks;
    frequencies.push_back(frequency_of(block, blocks, plan.columns) + (row - block));
  }
  return frequencies;
}

// Block j of the stage stands for the frequency first + step j of the whole transform.
void add_twiddles(std::vector<RootEntry>& entries, const Lines& lines, const Stage& stage,
                  std::uint64_t first, std::uint64_t step) {
  for (std::uint64_t k = 1; k < stage.radix; ++k) {
    for (std::uint32_t block = 0; block < stage.blocks; ++block) {
      entries.push_back(
          {.k = (first + step * frequency_of(block, stage.blocks, lines)) * stage.span * k,
           .row = lines.are_columns ? static_cast<std::int32_t>(stage.span * k) : 0});
    }
  }
}

// Returns the frequency of the first row of each pair. Pairs come in the order of memory, so that
// groups that run together share tiles.
std::vector<std::uint64_t> pair_rows(RootTables& tables, const Plan& plan) {
  const std::vector<std::uint64_t> frequencies = row_frequencies(plan);
  const std::uint32_t tile_rows = plan.tile_rows();
  std::vector<std::uint64_t> in_memory_order;
  std::vector<std::uint32_t> starts(plan.row_count());
  for (std::uint32_t i = 0; i < plan.row_count(); ++i) {
    const std::uint32_t band = i / tile_rows;
    const std::uint32_t row = band / plan.middle * tile_rows + i % tile_rows;
    in_memory_order.push_back(frequencies[row] + std::uint64_t{band % plan.middle} * plan.height());
    starts[in_memory_order.back()] =
        band * tile_rows * plan.width() + i % tile_rows * plan.tile_columns();
  }
  std::vector<std::uint64_t> firsts;
  for (const std::uint64_t frequency : in_memory_order) {
    const std::uint64_t mirror = plan.transform->numbers.conjugate({frequency, plan.row_count()});
    if (starts[mirror] < starts[frequency]) continue;
    tables.pairs.push_back({starts[frequency], starts[mirror]});
    firsts.push_back(frequency);
  }
  return firsts;
}

std::int64_t next_place(const std::vector<RootEntry>& entries, std::size_t start = 0) {
  return static_cast<std::int64_t>(entries.size() - start);
}

void add_column_roots(std::vector<RootEntry>& entries, RootTables& tables, const Plan& plan) {
  const std::size_t start = entries.size();
  for (const Stage& stage : plan.columns.stages()) {
    tables.columns.push_back({.twiddles = stage.blocks == 1 ? -1 : next_place(entries)});
    if (stage.blocks > 1) add_twiddles(entries, plan.columns, stage, 0, plan.column_count());
  }
  tables.column_inverses = entries.size() - start;
  for (std::size_t i = 0; i < tables.column_inverses; ++i)
    entries.push_back(inverse_of(entries[start + i], plan));
  tables.middle_start = entries.size();
  for (const std::uint64_t frequency : row_frequencies(plan)) {
    for (std::uint64_t k = 1; k < plan.middle; ++k)
      entries.push_back({frequency * plan.width() * k});
  }
}

// A row's frequency twists all its twiddle factors. The last stage has too many to keep for every
// pair, so it has a twist for each lane group, and factors that all lane groups of all pairs share.
void add_pair_roots(std::vector<RootEntry>& entries, RootTables& tables, const Plan& plan,
                    const std::vector<std::uint64_t>& first_frequencies) {
  const std::vector<Stage> stages = plan.rows.stages();
  const Stage& last = stages.back();
  tables.rows.resize(stages.size());
  tables.pairs_start = entries.size();
  for (const std::uint64_t frequency : first_frequencies) {
    const std::size_t start = entries.size();
    for (std::size_t i = 0; i + 1 < stages.size(); ++i) {
      tables.rows[i].twiddles = next_place(entries, start);
      add_twiddles(entries, plan.rows, stages[i], frequency, plan.row_count());
    }
    tables.rows.back().twists = next_place(entries, start);
    for (std::uint64_t k = 1; k < last.radix; ++k) {
      for (std::uint64_t lane_group = 0; lane_group < last.lane_groups; ++lane_group) {
        entries.push_back({(frequency + plan.row_count() * lane_group) * k, true});
      }
    }
    tables.rows.back().twiddles = next_place(entries, start);
  }
}

void add_fused_middle_roots(std::vector<RootEntry>& entries, const Plan& plan,
                            const std::vector<std::uint64_t>& first_frequencies) {
  for (const std::uint64_t frequency : first_frequencies) {
    const std::uint64_t mirror = plan.transform->numbers.conjugate({frequency, plan.row_count()});
    entries.insert(entries.end(), {{frequency * plan.width()}, {mirror * plan.width()}});
  }
}

// These open the table, and follow a pair's own roots in local memory.
void add_roots_of_all_pairs(std::vector<RootEntry>& entries, const Plan& plan) {
  const Stage last = plan.rows.stages().back();
  for (std::uint64_t k = 1; k < last.radix; ++k) {
    for (std::uint32_t block = 0; block < last.blocks / last.lane_groups; ++block) {
      entries.push_back({plan.row_count() * frequency_of(block, last.blocks, plan.rows) * k});
    }
  }
}

}  // namespace

RootTables make_root_tables(const Plan& plan) {
  RootTables tables;
  std::vector<RootEntry>& entries = tables.entries;
  add_roots_of_all_pairs(entries, plan);
  add_column_roots(entries, tables, plan);
  const std::vector<std::uint64_t> first_frequencies = pair_rows(tables, plan);
  add_pair_roots(entries, tables, plan, first_frequencies);
  tables.fused_middle_start = entries.size();
  if (plan.has_fused_middle()) add_fused_middle_roots(entries, plan, first_frequencies);
  if (plan.needs_inverse_roots()) {
    tables.inverses_start = entries.size();
    for (std::size_t i = 0; i < tables.inverses_start; ++i)
      entries.push_back(inverse_of(entries[i], plan));
  }
  return tables;
}

std::vector<std::uint64_t> limbs_of_roots(const Plan& plan, const RootTables& tables,
                                          std::uint32_t exponent) {
  const ConstantsPtr constants = plan.constants();
  const std::uint32_t count = plan.transform->limbs();
  const std::uint64_t order = plan.points();
  std::vector<std::uint64_t> limbs;
  for (const auto [k, is_twist, row] : tables.entries) {
    const auto distance = static_cast<std::uint64_t>(std::abs(row));
    const auto phase =
        static_cast<std::int64_t>(row == 0 ? 0 : phase_of_row(distance, plan, exponent));
    const Limbs root = is_twist ? constants->twist({k, order})
                                : constants->weighted_root({k, order}, row < 0 ? -phase : phase);
    limbs.insert(limbs.end(), root.begin(), root.begin() + count);
    limbs.resize(limbs.size() + std::bit_ceil(count) - count);  // Alignment.
  }
  return limbs;
}

Weights make_weights(const Plan& plan, std::uint32_t exponent) {
  Weights weights;
  const std::uint64_t words = plan.words();
  const ConstantsPtr constants = plan.constants();
  const auto rounded_up = [words](std::uint64_t phase, unsigned bits) {
    return static_cast<std::uint32_t>(((phase << bits) + words - 1) / words);
  };
  const std::uint64_t words_per_row = words / plan.height();
  const std::uint64_t run_words = std::uint64_t{2} * plan.columns.count;
  const std::vector<Stage> stages = plan.columns.stages();
  const std::uint64_t span = stages.front().span;
  for (std::uint64_t start = 0; start < words_per_row; start += run_words) {
    for (std::uint64_t row = 0; row < plan.height(); row += span) {
      for (std::uint64_t word = start; word < start + run_words; ++word) {
        const std::uint64_t phase = phase_of(row * words_per_row + word, plan, exponent);
        constants->append_factors(weights.factors, phase);
        weights.phases.push_back(rounded_up(phase, 32));
      }
    }
  }
  for (std::uint64_t offset = 0; offset < span; ++offset) {
    std::uint64_t sum = 0;
    for (const Stage& stage : stages)
      sum += phase_of_row(offset / stage.span % stage.radix * stage.span, plan, exponent);
    weights.phases.push_back(rounded_up(sum % words, 30) << 2 |
                             static_cast<std::uint32_t>(sum / words));
  }
  return weights;
}

}  // namespace residuum::mersenne
