#include "client/fft/gpu/kernel_source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/fft/gpu/command_batch.hpp"
#include "client/fft/gpu/local_memory_layout.hpp"
#include "client/fft/gpu/schedule.hpp"

namespace residuum::mersenne {
namespace {

using opencl::ProgramSource;

std::string literal(const Limbs& limbs, const Plan& plan) {
  return fmt::format("{{{{{:#x}ul}}}}",
                     fmt::join(limbs.begin(), limbs.begin() + plan.transform->limbs(), "ul,"));
}

std::string small_roots(const Plan& plan, const Constants& constants) {
  constexpr std::uint64_t kMaxRadix = 16;
  std::vector<std::string> entries;
  for (std::uint64_t n = 1; n <= kMaxRadix; ++n) {
    for (std::uint64_t k = 0; k < n; ++k) {
      Limbs limbs{};
      if (plan.points() % n == 0) {
        limbs =
            n == 3 || n == 5 || n == 7 ? constants.root_parts({k, n}) : constants.rotation({k, n});
      }
      entries.push_back(literal(limbs, plan));
    }
  }
  return fmt::format("{}", fmt::join(entries, ","));
}

void add_numbers(ProgramSource& source, const Plan& plan) {
  const ConstantsPtr constants = plan.constants();
  const auto odd_scale = static_cast<std::int64_t>(odd_part(plan.points()));
  source.define("LIMBS", plan.transform->limbs());
  source.define("WORD", plan.transform->word_bytes == 4 ? "int" : "long");
  source.define("CARRY_WORDS", plan.transform->carry_words);
  source.define("SMALL_ROOTS", small_roots(plan, *constants));
  source.define("MINUS_QUARTER", literal(constants->reciprocal(-4), plan));
  source.define("ODD_SCALE", literal(constants->reciprocal(odd_scale), plan));
  for (const auto& [name, text] : constants->macros()) source.define(name, text);
  source.add_files({"fft/numbers/types.cl"});
  for (const std::string& name : plan.transform->numbers.kernel_files)
    source.add_files({fmt::format("fft/numbers/{}.cl", name)});
}

void add_butterflies(ProgramSource& source, const Plan& plan) {
  for (const auto& [down, across] : kButterflies) {
    if (plan.points() % (std::size_t{down} * across) != 0) continue;
    source.instantiate("fft/butterfly.template.cl",
                       {{"NAME", fmt::format("butterfly_{}", down * across)},
                        {"RADIX", fmt::to_string(down * across)},
                        {"DOWN", fmt::to_string(down)},
                        {"ACROSS", fmt::to_string(across)}});
  }
}

// The stages are called NAME_first, NAME_1, NAME_2 and so on, and NAME_last.
void add_stages(ProgramSource& source, std::string_view name, const Lines& lines,
                const LocalMemoryLayout& layout, const std::vector<StageRoots>& roots) {
  const std::vector<Stage> stages = lines.stages();
  std::string previous;
  LocalMemoryLayout::Exchange input;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    const Stage& stage = stages[i];
    const bool is_last = i + 1 == stages.size();
    const std::string own =
        fmt::format("{}_{}", name, i == 0 ? "first" : (is_last ? "last" : fmt::to_string(i)));
    LocalMemoryLayout::Exchange output =
        is_last ? LocalMemoryLayout::Exchange{} : layout.exchanges[i];
    if (i == 0) output.block = layout.lane_group;
    using fmt::to_string;
    source.instantiate("fft/stage.template.cl",
                       {{"NAME", own},
                        {"PREVIOUS", previous},
                        {"RADIX", to_string(stage.radix)},
                        {"BLOCKS", to_string(stage.blocks)},
                        {"SPAN", to_string(stage.span)},
                        {"LINES", to_string(lines.count)},
                        {"OWN_LINES", to_string(stage.own_lines)},
                        {"ITEMS", to_string(lines.items)},
                        {"LANE_GROUPS", to_string(stage.lane_groups)},
                        {"LANE_GROUP_SIZE", to_string(stage.lane_group_size)},
                        {"ROUNDS", to_string(stage.rounds())},
                        {"ROOTS_IN", lines.are_columns ? "global" : "local"},
                        {"INVERSES", lines.are_columns ? "COLUMN_INVERSES" : "ROW_INVERSES"},
                        {"TWIDDLES", to_string(roots[i].twiddles)},
                        {"TWISTS", to_string(roots[i].twists)},
                        {"LANE_GROUP_PITCH", to_string(layout.lane_group)},
                        {"INPUT_LINE_PITCH", to_string(input.line)},
                        {"INPUT_BLOCK_PITCH", to_string(input.block)},
                        {"OUTPUT_LINE_PITCH", to_string(output.line)},
                        {"OUTPUT_BLOCK_PITCH", to_string(output.block)}});
    previous = own;
    input = output;
  }
}

void add_lines(ProgramSource& source, const Plan& plan, const RootTables& tables,
               const opencl::DeviceProfile& device) {
  const std::size_t max_bytes = device.local_bytes - plan.other_local_bytes();
  const LocalMemoryLayout columns = choose_layout(plan.columns, plan.part_bytes, max_bytes);
  const LocalMemoryLayout rows = choose_layout(plan.rows, plan.part_bytes, max_bytes);
  source.define("PART_BYTES", plan.part_bytes);
  source.define("COLUMN_PARTS", columns.total);
  source.define("ROW_PARTS", rows.total);
  source.define("ITEM_POINTS", std::max(plan.columns.item_points(), plan.rows.item_points()));
  source.add_files({"fft/line.cl"});
  add_stages(source, "column", plan.columns, columns, tables.columns);
  add_stages(source, "row", plan.rows, rows, tables.rows);
}

void define_sizes(ProgramSource& source, const Plan& plan, const RootTables& tables) {
  const std::initializer_list<std::pair<std::string_view, std::size_t>> sizes = {
      {"HEIGHT", plan.height()},
      {"WIDTH", plan.width()},
      {"MIDDLE", plan.middle},
      {"HAS_FUSED_MIDDLE", plan.has_fused_middle() ? 1 : 0},
      {"COLUMNS", plan.column_count()},
      {"POINTS", plan.points()},
      {"WORDS", plan.words()},
      {"STRIP", plan.columns.count},
      {"PAIRS", tables.pairs.size()},
      {"TILE_ROWS", plan.tile_rows()},
      {"TILE_COLUMNS", plan.tile_columns()},
      {"COLUMN_ITEMS", plan.columns.items},
      {"ROW_ITEMS", plan.rows.items},
      {"PLAIN_ITEMS", plan.plain_items()},
      {"MIDDLE_ROUNDS", plan.middle_rounds()},
      {"MIDDLE_TASKS_PER_BAND", plan.middle_tasks_per_band()},
      {"COLUMN_INVERSES", tables.column_inverses},
      {"MIDDLE_ROOTS", tables.middle_start},
      {"FUSED_MIDDLE_ROOTS", tables.fused_middle_start},
      {"PAIR_ROOTS", tables.pairs_start},
      {"ROOTS_PER_PAIR", static_cast<std::size_t>(tables.rows.back().twiddles)},
      {"ROW_ROOTS", plan.row_roots()},
      {"ROW_INVERSES", plan.needs_inverse_roots() ? plan.row_roots() : 0},
      {"INVERSE_ROOTS", tables.inverses_start}};
  for (const auto& [name, size] : sizes) source.define(name, size);
}

void add_device_facts(ProgramSource& source, const Plan& plan,
                      const opencl::DeviceProfile& device) {
  const EarlyPoints early = early_points(plan, device.resident_groups(plan.rows.items));
  source.define("EARLY_COLUMNS", early.columns);
  source.define("EARLY_ROWS", early.rows);
  // Seconds either way, where a pass takes milliseconds.
  source.define("MAX_POLLS", device.is_gpu ? "(1u << 22)" : "(1u << 30)");
  source.add_option(device.options_for_transforms());
}

}  // namespace

ProgramSource KernelSources::main() const {
  ProgramSource source = passes;
  if (is_chained) source.add_files({"fft/fused_carry.cl", "fft/fused_middle.cl", "fft/chain.cl"});
  return source;
}

ProgramSource KernelSources::shifted_chain() const {
  ProgramSource source = main();
  source.add_option("-DSHIFTED");
  return source;
}

ProgramSource KernelSources::tripling_chain() const {
  ProgramSource source = main();
  source.add_option("-DTRIPLES");
  return source;
}

ProgramSource KernelSources::command_batch() const {
  ProgramSource source = passes;
  source.define("BATCH_PASSES", CommandBatch::kMaxPasses + 1);
  source.add_files({"fft/command_batch.cl"});
  return source;
}

KernelSources kernel_sources(const Plan& plan, const RootTables& tables,
                             const opencl::DeviceProfile& device) {
  ProgramSource source;
  add_device_facts(source, plan, device);
  define_sizes(source, plan, tables);
  add_numbers(source, plan);
  source.add_files({"fft/roots.cl"});
  add_butterflies(source, plan);
  add_lines(source, plan, tables, device);
  source.add_files({"fft/streaming.cl", "fft/spectrum.cl", "fft/digits.cl", "fft/registers.cl",
                    "fft/columns.cl", "fft/rows.cl"});
  if (plan.middle > 1) source.add_files({"fft/middle.cl"});
  const bool is_chained = plan.launches == Launches::kChained;
  if (is_chained) source.add_files({"fft/coherence.cl", "fft/work_queue.cl"});
  return {std::move(source), is_chained};
}

}  // namespace residuum::mersenne
