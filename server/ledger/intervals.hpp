// Campaigns of one subject may have different positions, so their work is compared as intervals.
#pragma once

#include "server/ledger/campaigns.hpp"

namespace residuum::server {

using Intervals = std::vector<Interval>;  // In order, and apart.

Intervals intervals_of(const std::vector<Bounds>& positions, const SearchSpace& space);
Intervals intersection(const Intervals& some, const Intervals& others);

// From `first` up to, not including, `stop`.
struct Offsets {
  std::int64_t first = 0;
  std::int64_t stop = 0;
};

// Those whose work lies wholly in the interval, and those whose work lies in it at least in part.
Offsets offsets_within(const Campaign& campaign, const SearchSpace& space,
                       const Interval& interval);
Offsets offsets_meeting(const Campaign& campaign, const SearchSpace& space,
                        const Interval& interval);

}  // namespace residuum::server
