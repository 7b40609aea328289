#include "server/issuing/overlap.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "server/ledger/imports.hpp"
#include "server/ledger/intervals.hpp"

namespace residuum::server {
namespace {

Intervals covered_by(Ledger& ledger, const Campaign& campaign, const SearchSpace& space) {
  Intervals all = intervals_of(positions_of(ledger, campaign), space);
  if (campaign.state != "cancelled") return all;
  return intersection(all, intervals_of(finished_positions_of(ledger, campaign), space));
}

// Only a space whose intervals are its positions counts their jobs.
bool has_work_in(const Interval& interval, const SearchSpace& space) {
  return space.job_count({low_64_bits(interval.first), low_64_bits(interval.stop - 1)})
             .value_or(1) > 0;
}

}  // namespace

void refuse_overlap(Ledger& ledger, const Campaign& campaign) {
  const auto space = campaign.search_space();
  const Intervals wanted = covered_by(ledger, campaign, *space);
  for (const Campaign& other : all_campaigns(ledger)) {
    const auto other_space = other.search_space();
    if (other.id == campaign.id || is_imported(ledger, other) ||
        other_space->subject() != space->subject())
      continue;
    for (const Interval& common : intersection(wanted, covered_by(ledger, other, *other_space))) {
      if (!has_work_in(common, *space)) continue;
      throw InputError(
          fmt::format("the campaign {}, of {}, already covers some of this. Add --again to have "
                      "it done once more",
                      other.name, other.describe(0, other.span)));
    }
  }
}

}  // namespace residuum::server
