#include "core/collatz/sweep/work.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/collatz/sweep/outcome.hpp"
#include "core/collatz/sweep/tally.hpp"

namespace residuum::sweep {
namespace {

Shard take_shard(Fields& fields) {
  Shard shard;
  constexpr std::uint64_t kMaxReportBits = 1024;
  const std::uint64_t bits = take_bound_bits(fields);
  shard.bound_bits = static_cast<unsigned>(bits);
  if (const auto from = fields.take_integer("from_bits", {1, bits - 1}))
    shard.from_bits = static_cast<unsigned>(*from);
  shard.count = fields.take_integer("shards", {1, max_shards(bits)}).value_or(1);
  shard.index = fields.take_integer("shard", {0, shard.count - 1}).value_or(0);
  shard.report_bits = static_cast<unsigned>(
      fields.take_integer("report_bits", {std::min(2 * bits - 18, kRecordBits), kMaxReportBits})
          .value_or(2 * bits - 6));
  fields.take_integer("rules", {kRuleSet, kRuleSet});
  return shard;
}

}  // namespace

std::uint64_t take_bound_bits(Fields& fields) {
  return fields.require_integer("bound_bits", {kMinBoundBits, kMaxBoundBits});
}

std::string bounds_of(const Shard& shard) {
  return fmt::format("{}below 2^{}",
                     shard.from_bits ? fmt::format("from 2^{} to ", *shard.from_bits) : "",
                     shard.bound_bits);
}

SweepWork::SweepWork(Fields& fields) : SearchWork(take_shard(fields), fields) {}

void SweepWork::write_whole(FieldWriter& out) const {
  out.put("bound_bits", range_.bound_bits);
  out.put_if_any("from_bits", range_.from_bits);
  out.put("shard", range_.index);
  out.put("shards", range_.count);
  out.put("report_bits", range_.report_bits);
  out.put("rules", kRuleSet);
}

std::string SweepWork::whole_title() const {
  std::string text = "Collatz sweep " + bounds_of(range_);
  if (range_.count > 1) text += fmt::format(", shard {} of {}", range_.index, range_.count);
  return text;
}

Extent SweepWork::extent() const {
  const double share = static_cast<double>(range_.slices_covered()) / range_.slice_count();
  const double all = std::exp2(range_.bound_bits) - static_cast<double>(range_.first_start());
  return {all / static_cast<double>(range_.count) * share, "numbers"};
}

std::string SweepWork::whole_slug() const {
  return fmt::format("{}{}-{}of{}", range_.from_bits ? fmt::format("{}to", *range_.from_bits) : "",
                     range_.bound_bits, range_.index, range_.count);
}

// docs/performance.md compares this with measured runs.
Cost SweepWork::cost() const {
  const double bits = range_.bound_bits;
  const double share_followed = 0.24 * std::pow(bits, -1.15) * std::exp2(-0.05 * bits);
  const double starts = extent().amount * share_followed;
  return {.gpu_seconds = starts * (range_.from_bits == range_.bound_bits - 1 ? 7.6e-12 : 6.9e-12),
          .cpu_seconds = starts * 1.5e-8,
          .plain_seconds = starts * 4e-7,
          .memory_bytes = 6e8,
          .disk_bytes = 1e8};
}

OutcomePtr SweepWork::read_outcome(Fields fields) const {
  Tally tally(range_);
  tally.read(fields);
  return outcome_of(*this, std::move(tally));
}

}  // namespace residuum::sweep
