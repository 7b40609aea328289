#include "server/report/statements.hpp"

#include <fmt/format.h>

#include "server/common/figures.hpp"

namespace residuum::server {
namespace {

constexpr unsigned kPublishedBoundBits = 71;

std::optional<Interval> starts_covered_by(const Coverage& coverage) {
  const Campaign& campaign = coverage.campaign;
  if (coverage.verified_stop == 0 || campaign.is_list) return std::nullopt;
  return campaign.search_space()->starts_covered(campaign.positions(0, coverage.verified_stop));
}

// Every start below `stop` reaches 1, given these works.
struct Induction {
  mpz_class stop;
  std::vector<std::string> works = {};

  void extend_to(const mpz_class& goal, const std::vector<Coverage>& all) {
    for (bool has_grown = true; has_grown;) {
      has_grown = false;
      for (const Coverage& other : all) {
        const auto starts = starts_covered_by(other);
        if (stop >= goal || !starts || starts->first > stop || starts->stop <= stop) continue;
        stop = starts->stop;
        works.push_back("the campaign " + other.campaign.name);
        has_grown = true;
      }
    }
  }
};

// A start that falls reaches 1 only if all below it do.
std::string on_reaching_one(const Interval& starts, const std::vector<Coverage>& all) {
  Induction induction{2};
  induction.extend_to(starts.first, all);
  if (induction.stop < starts.first) {
    induction = {
        power_of_two(kPublishedBoundBits),
        {fmt::format("David Barina's published verification below 2^{}", kPublishedBoundBits)}};
    induction.extend_to(starts.first, all);
  }
  if (induction.stop < starts.first) {
    return fmt::format("That they reach 1 is not shown, for want of the starts from {} up to them.",
                       spelt(induction.stop));
  }
  return fmt::format("Every start below {} reaches 1{}{}.", spelt(starts.stop),
                     induction.works.empty() ? "" : ", given ",
                     fmt::join(induction.works, " and "));
}

}  // namespace

std::string range_of(const Campaign& campaign, std::int64_t stop) {
  const auto starts = starts_covered_by({.campaign = campaign, .verified_stop = stop});
  if (!starts) return campaign.describe(0, stop);
  if (starts->first == 0) return "starts below " + spelt(starts->stop);
  return fmt::format("starts from {} to below {}", spelt(starts->first), spelt(starts->stop));
}

std::string statement_of(const Coverage& coverage, const std::vector<Coverage>& all) {
  if (coverage.verified_stop == 0) return "";
  const auto starts = starts_covered_by(coverage);
  if (starts && starts->first == 0) return on_reaching_one(*starts, all);
  std::string text = coverage.campaign.search_space()->what_is_shown();
  for (const Campaign& source : coverage.imports) {
    const std::string shown = source.search_space()->what_is_shown();
    if (shown != coverage.campaign.search_space()->what_is_shown())
      text += fmt::format(" Where it rests on the import {}, this holds instead: {}", source.name,
                          shown);
  }
  if (starts) text += " " + on_reaching_one(*starts, all);
  if (coverage.excluded > 0) {
    text += fmt::format(" Nothing is shown of those that were excluded: {}.",
                        with_commas(std::to_string(coverage.excluded)));
  }
  return text;
}

std::string_view meaning_of(Basis basis) {
  if (basis == Basis::kProved) return "proved: the server checked it to the end";
  if (basis == Basis::kWitnessed) return "witnessed: the result shows that the work was done";
  return basis == Basis::kTrusted ? "trusted: machines that the project trusts computed it"
                                  : "agreed: volunteers' results matched";
}

}  // namespace residuum::server
