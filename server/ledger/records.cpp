#include "server/ledger/records.hpp"

#include "server/ledger/discoveries.hpp"
#include "server/ledger/imports.hpp"
#include "server/ledger/queries.hpp"

namespace residuum::server {

namespace {

// Returns whether any was left out.
template <typename Visit>
bool each_public_outcome(Ledger& ledger, const Campaign& campaign, const Visit& visit) {
  bool is_partial = has_passed_over_work(ledger, campaign);
  ledger.each(
      "SELECT json_remove(outcome, '$.slices'), work, j.id FROM jobs j "
      "CROSS JOIN claims c ON c.job = j.id AND c.digest = j.verdict "
      "WHERE j.state = 'done' AND campaign = ? ORDER BY first",
      {campaign.id}, [&](const Row& row) {
        const WorkUnit unit = work_in(row.text(1));
        const OutcomePtr outcome = outcome_in(row.text(0), unit);
        const auto finding = outcome->finding();
        if (finding && !is_public(ledger, row.integer(2), unit, *finding)) {
          is_partial = true;
        } else {
          visit(*outcome);
        }
      });
  return is_partial;
}

}  // namespace

Heights records_among(const Heights& heights) {
  Heights records;
  mpz_class highest;
  for (const auto& [position, height] : heights) {
    if (height > highest) records[position] = highest = height;
  }
  return records;
}

Records records_of(Ledger& ledger, const Campaign& campaign) {
  Records records;
  Heights listed;
  records.is_partial = each_public_outcome(
      ledger, campaign, [&](const Outcome& outcome) { listed.merge(outcome.heights()); });
  records.heights = records_among(listed);
  return records;
}

Gallery gallery_of(Ledger& ledger, const Campaign& campaign, std::size_t most) {
  std::vector<Exhibit> best;
  const bool is_partial = each_public_outcome(ledger, campaign, [&](const Outcome& outcome) {
    auto exhibit = outcome.exhibit();
    if (!exhibit) return;
    const auto place =
        std::ranges::upper_bound(best, exhibit->rank, std::greater(), &Exhibit::rank);
    best.insert(place, std::move(*exhibit));
    if (best.size() > most) best.pop_back();
  });
  return {std::move(best), is_partial};
}

}  // namespace residuum::server
