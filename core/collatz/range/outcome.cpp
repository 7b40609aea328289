#include "core/collatz/range/outcome.hpp"

#include <fmt/format.h>

#include "core/collatz/range/sieve.hpp"
#include "core/work/search_outcome.hpp"

namespace residuum::collatz {
namespace {

// Each class has as many starts as there are values of the high bits, in whole and broken nines.
void check_count(const Range& range, const Tally& tally) {
  const mpz_class starts = power_of_two(range.task_size - range.sieve_bits);
  const mpz_class classes = to_mpz(live_class_count(range.sieve_bits));
  const int kept = static_cast<int>(range.kept_per_nine());
  const int rest = static_cast<int>(low_64_bits(starts % 9));
  const mpz_class least = classes * (starts / 9 * kept + std::max(rest - (9 - kept), 0));
  const mpz_class most = classes * (starts / 9 * kept + std::min(rest, kept));
  const mpz_class tested = to_mpz(tally.counts().tested);
  if (tested > most || (tested < least && !range.only_slice)) {
    refuse_field("tested", "is not a number of starts that the sieves could leave");
  }
  if ((tally.peak() == 0) != (tally.counts().tested == tally.counts().unsettled.size())) {
    refuse_field("peak", "must be null exactly when no start fell");
  }
}

bool is_followed(const Range& range, std::uint64_t offset) {
  StartClass known;
  while (known.level < range.sieve_bits) {
    const StartClass half = known.child(offset >> known.level & 1);
    if (dies(known, half)) return false;
    known = half;
  }
  return !range.skips(static_cast<unsigned>((range.first() + offset) % 9)) &&
         (!range.only_slice || range.only_slice == range.slice_of(known.low_bits));
}

Path path_from(const Range& range, const mpz_class& offset, const std::string& field) {
  if (offset < 0 || offset >= power_of_two(range.task_size) ||
      !is_followed(range, low_64_bits(offset))) {
    refuse_field(field, "names a start that this work does not follow");
  }
  return follow(range.first() + low_64_bits(offset));
}

class RangeOutcome final : public SearchOutcome<RangeWork, Tally> {
 public:
  using SearchOutcome::SearchOutcome;

  void check() const override {
    const Range& range = work_.range();
    check_count(range, tally_);
    if (tally_.peak() != 0) {
      const Path path = path_from(range, to_mpz(tally_.peak_offset()), "peak_offset");
      if (path.peak() != tally_.peak()) {
        refuse_field("peak", "is not that of its start, which reaches " + path.peak().get_str());
      }
    }
    tally_.counts().check_unsettled([&](const mpz_class& start) {
      return path_from(range, start - to_mpz(range.first()), "unsettled");
    });
  }

  std::string summary() const override {
    std::string text = tally_.counts().summary(work_.title());
    if (tally_.peak() == 0) return text;
    return fmt::format("{}\n  peak      {}\n  from      {} (offset {})", text,
                       tally_.peak().get_str(), peak_start().get_str(), tally_.peak_offset());
  }

  Totals totals() const override { return tally_.counts().totals(); }
  bool leaves_unsettled() const override { return !tally_.counts().unsettled.empty(); }
  std::optional<Finding> finding() const override {
    return tally_.counts().finding(peak_start(), tally_.peak());
  }

 private:
  mpz_class peak_start() const { return to_mpz(work_.range().first() + tally_.peak_offset()); }

  bool holds_slice(const RangeWork& part, const Tally& found) const override {
    const Range& range = work_.range();
    const std::uint32_t slice = part.range().only_slice.value();
    const std::uint64_t low_bits = tally_.peak_offset() % (std::uint64_t{1} << range.sieve_bits);
    const bool has_the_peak = tally_.peak() != 0 && range.slice_of(low_bits) == slice;
    const bool peaks_fit = has_the_peak
                               ? found.peak() != 0 && found.peak_offset() == tally_.peak_offset()
                               : found.peak() <= tally_.peak();
    return peaks_fit &&
           std::ranges::includes(tally_.counts().unsettled, found.counts().unsettled) &&
           tally_.counts().checksums.at(slice) == found.counts().checksum();
  }
};

}  // namespace

OutcomePtr outcome_of(RangeWork work, Tally tally) {
  return std::make_shared<RangeOutcome>(std::move(work), std::move(tally));
}

}  // namespace residuum::collatz
