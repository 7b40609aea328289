#include "core/collatz/sweep/outcome.hpp"

#include <fmt/format.h>

#include "core/collatz/path.hpp"
#include "core/work/search_outcome.hpp"

namespace residuum::sweep {
namespace {

bool follows(const Shard& shard, const mpz_class& start) {
  return start < power_of_two(shard.bound_bits) && shard.slice_following(to_uint128(start));
}

collatz::Path path_from(const Shard& shard, const mpz_class& start, const std::string& field) {
  if (!follows(shard, start)) refuse_field(field, "names a start that this work does not follow");
  return collatz::follow(to_uint128(start));
}

// Each start adds 1 to the checksum, and at most the strides of the longest path that is followed.
void check_count(const Shard& shard, const Tally& tally) {
  const collatz::PathCounts& counts = tally.counts();
  Uint128 starts = 0;
  for (unsigned family = 0; family <= shard.prefix_bits(); ++family) {
    starts += (shard.span(shard.slices_covered() - 1, family).end - shard.span(0, family).first)
              << kTopBits;
  }
  if (starts >> 64 != 0) return;  // The sums may have wrapped around.
  if (counts.tested > starts || counts.tested < tally.reports().size() + counts.unsettled.size()) {
    refuse_field("tested", "is not a number of starts that the rules could leave");
  }
  const Uint128 max_checksum = Uint128{counts.tested} * (collatz::kStepLimit / kStrideSteps);
  const std::uint64_t checksum = counts.checksum();
  if (max_checksum >> 64 == 0 && (checksum < counts.tested || checksum > max_checksum)) {
    refuse_field("checksum", "cannot come from that many starts");
  }
}

class SweepOutcome final : public SearchOutcome<SweepWork, Tally> {
 public:
  using SearchOutcome::SearchOutcome;

  void check() const override {
    const Shard& shard = work_.shard();
    check_count(shard, tally_);
    for (const auto& [start, peak] : tally_.reports()) {
      const collatz::Path path = path_from(shard, start, "reports");
      if (path.peak() != peak || !path.reaches(shard.report_bits)) {
        refuse_field("reports", fmt::format("is wrong to hold {} so: it reaches {}",
                                            start.get_str(), path.peak().get_str()));
      }
    }
    tally_.counts().check_unsettled(
        [&](const mpz_class& start) { return path_from(shard, start, "unsettled"); });
  }

  std::string summary() const override {
    std::string text =
        fmt::format("{}\n  reports   {} at or above 2^{}", tally_.counts().summary(work_.title()),
                    with_commas(tally_.reports().size()), work_.shard().report_bits);
    if (const auto [start, peak] = highest_report(); peak != 0) {
      text += fmt::format("\n  peak      {}\n  from      {}", peak.get_str(), start.get_str());
    }
    return text;
  }

  Totals totals() const override { return tally_.counts().totals(); }
  bool leaves_unsettled() const override { return !tally_.counts().unsettled.empty(); }
  Heights heights() const override { return tally_.reports(); }

  std::optional<Finding> finding() const override {
    const auto [start, peak] = highest_report();
    return tally_.counts().finding(start, peak);
  }

 private:
  // Zeros where nothing is reported.
  std::pair<mpz_class, mpz_class> highest_report() const {
    std::pair<mpz_class, mpz_class> highest;
    for (const auto& report : tally_.reports()) {
      if (report.second > highest.second) highest = report;
    }
    return highest;
  }

  bool holds_slice(const SweepWork& part, const Tally& found) const override {
    const Shard& slice = part.shard();
    Heights reports = tally_.reports();
    std::erase_if(reports, [&](const auto& report) { return !follows(slice, report.first); });
    std::set<mpz_class> unsettled = tally_.counts().unsettled;
    std::erase_if(unsettled, [&](const mpz_class& start) { return !follows(slice, start); });
    return reports == found.reports() && unsettled == found.counts().unsettled &&
           tally_.counts().checksums.at(slice.only_slice.value()) == found.counts().checksum();
  }
};

}  // namespace

OutcomePtr outcome_of(SweepWork work, Tally tally) {
  return std::make_shared<SweepOutcome>(std::move(work), std::move(tally));
}

}  // namespace residuum::sweep
