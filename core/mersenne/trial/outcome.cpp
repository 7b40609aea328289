#include "core/mersenne/trial/outcome.hpp"

#include <fmt/format.h>

#include "core/mersenne/trial/search.hpp"
#include "core/work/search_outcome.hpp"

namespace residuum::trial {
namespace {

class TrialOutcome final : public SearchOutcome<TrialWork, Tally> {
 public:
  using SearchOutcome::SearchOutcome;

  void check() const override {
    if (!tally_.has_list()) refuse_field("witnesses", "is missing");
    const Range& range = work_.range();
    Tally rebuilt(range);
    const auto add = [&](std::string_view name, const std::set<Uint128>& candidates) {
      for (const Uint128 candidate : candidates) {
        if (!is_witness(range.exponent, candidate, range.rarity(level_of(candidate))))
          refuse_field(name, fmt::format("holds {}, which is none", to_mpz(candidate).get_str()));
        rebuilt.add(candidate);
      }
    };
    add("factors", tally_.factors());
    add("witnesses", tally_.witnesses());
    if (rebuilt.factors() != tally_.factors())
      refuse_field("factors", "is not the list of the witnesses that divide the number");
    if (rebuilt.witnesses() != tally_.witnesses())
      refuse_field("witnesses", "lacks a factor, or is not empty for so small an exponent");
  }

  bool is_proved_by_cheap_checks() const override { return !tally_.factors().empty(); }
  std::vector<mpz_class> factors() const override { return as_integers(tally_.factors()); }

  std::string summary() const override {
    const std::vector<std::string> found = decimals(factors());
    std::string text = fmt::format("{}: {}{}", work_.title(),
                                   found.empty()       ? "no factor"
                                   : found.size() == 1 ? "the factor "
                                                       : "the factors ",
                                   fmt::join(found, ", "));
    if (!work_.range().has_witnesses()) return text;
    double expected = 0;
    for (unsigned level = work_.range().bits_from; level < work_.range().bits_to; ++level)
      expected += work_.range().expected_witnesses(work_.range().level(level));
    return fmt::format("{}\n  witnesses {}, where {} are expected", text,
                       with_commas(tally_.count()), with_commas(fmt::format("{:.0f}", expected)));
  }

  // The top four levels are 15/16 of the work. The many witnesses of the others come cheap, and
  // would hide a shortfall.
  std::optional<Witnessing> witnessing() const override {
    constexpr unsigned kBulkLevels = 4;
    if (!work_.has_witnesses() || !tally_.has_list()) return std::nullopt;
    const Range& range = work_.range();
    Witnessing all;
    for (unsigned level = range.bits_from; level < range.bits_to; ++level) {
      all.is_short = all.is_short || tally_.is_short(level);
      if (level + kBulkLevels < range.bits_to) continue;
      const WitnessCount count = tally_.count_in(range.level(level));
      all.count = {all.count.found + count.found, all.count.expected + count.expected};
    }
    all.is_short = all.is_short || all.count.is_short();
    return all;
  }

  bool disproves(const Outcome& claimed) const override {
    const Tally& other = dynamic_cast<const TrialOutcome&>(claimed).tally_;
    return !std::ranges::includes(other.factors(), tally_.factors()) ||
           !std::ranges::equal(tally_.counts_by_slice(), other.counts_by_slice(),
                               std::less_equal());
  }

 private:
  // The part may also be the lower levels, whose top one then has other witnesses.
  bool holds_slice(const TrialWork& part, const Tally& found) const override {
    const Range& range = part.range();
    std::set<Uint128> claimed = tally_.factors();
    std::erase_if(claimed, [&](Uint128 factor) { return !range.span().holds(factor); });
    return claimed == found.factors() &&
           (!range.only_slice ||
            tally_.counts_by_slice().at(*range.only_slice) == found.counts_by_slice().at(0));
  }
};

}  // namespace

OutcomePtr outcome_of(TrialWork work, Tally tally) {
  return std::make_shared<TrialOutcome>(std::move(work), std::move(tally));
}

}  // namespace residuum::trial
