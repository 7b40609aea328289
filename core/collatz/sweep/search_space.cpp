#include "core/collatz/sweep/search_space.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/collatz/sweep/work.hpp"

namespace residuum::sweep {
namespace {

void refuse_as_campaign(const SweepWork& work, bool has_shards) {
  // Fewer than 2^(2 bound_bits - report_bits) paths are reported, and a result holds 1 MiB.
  constexpr int kMaxReportBits = 11;
  const Shard& shard = work.shard();
  if (shard.only_slice) refuse_field("slice", "has no place in a campaign");
  if (!has_shards) {
    refuse_field("shards", fmt::format("must be given; with {:.0f}, each takes an H100 up to {} s",
                                       std::ceil(work.cost().gpu_seconds / kUsualJobSeconds),
                                       kUsualJobSeconds));
  }
  const auto min_bits = static_cast<unsigned>(
      std::ceil(2 * shard.bound_bits - kMaxReportBits - std::log2(shard.count)));
  if (shard.report_bits < min_bits) {
    refuse_field("report_bits", fmt::format("must be {} or more with so few shards, or a result "
                                            "could be too large to upload",
                                            min_bits));
  }
}

class ShardSpace final : public SearchSpace {
 public:
  explicit ShardSpace(Fields shared) : shared_(std::move(shared)) {
    Fields first = shared_;
    const SweepWork work(first);
    refuse_as_campaign(work, shared_.has("shards"));
    shard_ = work.shard();
  }

  std::string_view position_name() const override { return "shard"; }
  Bounds bounds() const override { return {0, shard_.count - 1}; }
  bool is_one_goal() const override { return true; }

  std::optional<Chunk> first_chunk(Bounds rest, double /*gpu_seconds*/) const override {
    return Chunk{WorkUnit::parse(shared_.with("shard", rest.min)), rest.min};
  }

  // Some of the shards verify no range of numbers, so only all of them are called by the bound.
  std::string describe(Bounds positions) const override {
    if (is_whole(positions)) return "starts " + bounds_of(shard_);
    return fmt::format("shards {} to {} of {}", with_commas(positions.min),
                       with_commas(positions.max), with_commas(shard_.count));
  }

  std::string what_is_shown() const override {
    return shard_.from_bits ? fmt::format(
                                  "All shards together show that each start {} falls, or meets the "
                                  "path of a smaller one.",
                                  bounds_of(shard_))
                            : "Only all shards together settle a range of starts.";
  }

  std::optional<Interval> starts_covered(Bounds positions) const override {
    if (!is_whole(positions)) return std::nullopt;
    return Interval{to_mpz(shard_.first_start()), power_of_two(shard_.bound_bits)};
  }

  std::string subject() const override { return describe(bounds()); }

  // As shares of the whole, since another campaign may have another number of shards.
  Interval interval_of(Bounds positions) const override {
    const auto share = [&](const mpz_class& shard) -> mpz_class {
      return (shard << 64) / to_mpz(shard_.count);
    };
    return {share(to_mpz(positions.min)), share(to_mpz(positions.max) + 1)};
  }

  // A start that is left out may go higher.
  std::optional<std::string> records_title() const override {
    return fmt::format("{} that reach 2^{}",
                       shard_.from_bits ? "Candidates for path records" : "Path records",
                       shard_.report_bits);
  }

 private:
  bool is_whole(Bounds positions) const {
    return positions.min == 0 && positions.max == bounds().max;
  }

  Fields shared_;
  Shard shard_;
};

}  // namespace

std::unique_ptr<SearchSpace> shard_space(const Fields& shared) {
  return std::make_unique<ShardSpace>(shared);
}

}  // namespace residuum::sweep
