#include "core/collatz/path_counts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/base/integer.hpp"
#include "core/work/search_outcome.hpp"

namespace residuum::collatz {

std::uint64_t PathCounts::checksum() const {
  return std::reduce(checksums.begin(), checksums.end());
}

void PathCounts::add(const PathCounts& other) {
  tested += other.tested;
  for (std::size_t i = 0; i < checksums.size(); ++i) checksums[i] += other.checksums[i];
  unsettled.insert(other.unsettled.begin(), other.unsettled.end());
}

void PathCounts::write_totals(FieldWriter& out) const {
  out.put("tested", decimal(tested));
  out.put("checksum", decimal(checksum()));
}

void PathCounts::write_lists(FieldWriter& out) const {
  out.put("unsettled", unsettled);
  out.put("slices", decimals(checksums));
}

void PathCounts::read(Fields& outcome) {
  tested = low_64_bits(outcome.require<mpz_class>("tested"));
  std::ranges::transform(take_slices(outcome, checksums.size()), checksums.begin(), low_64_bits);
  const auto starts = outcome.require<std::vector<mpz_class>>("unsettled");
  unsettled = {starts.begin(), starts.end()};
}

void PathCounts::check_unsettled(const std::function<Path(const mpz_class&)>& path_from) const {
  for (const mpz_class& start : unsettled) {
    if (!path_from(start).fell) continue;
    refuse_field("unsettled", fmt::format("holds {}, which does fall", start.get_str()));
  }
}

std::string PathCounts::summary(const std::string& title) const {
  const std::string verdict = unsettled.empty()
                                  ? "every start is settled"
                                  : fmt::format(R"(POSSIBLE COUNTEREXAMPLES ["{}"])",
                                                fmt::join(decimals(unsettled), R"(",")"));
  return fmt::format("{}: {}\n  followed  {} starts\n  checksum  {}", title, verdict,
                     with_commas(tested), checksum());
}

std::optional<Finding> PathCounts::finding(const mpz_class& start, const mpz_class& peak) const {
  // Of 2358909599867980429759, the last of David Barina's path records below 2^71.
  constexpr const char* kHighestPublishedPeak = "494114680693632162318569565806744468898092";
  if (!unsettled.empty()) {
    return Finding{fmt::format("The Collatz path of {} does not fall within 100,000 steps",
                               unsettled.begin()->get_str()),
                   0};
  }
  if (peak <= mpz_class(kHighestPublishedPeak)) return std::nullopt;
  return Finding{fmt::format("The Collatz path of {} climbs to a record of {}", start.get_str(),
                             peak.get_str()),
                 peak};
}

}  // namespace residuum::collatz
