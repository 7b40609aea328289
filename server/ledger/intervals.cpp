#include "server/ledger/intervals.hpp"

namespace residuum::server {
namespace {

// The first offset of whose interval the condition holds. It must hold of all later ones too.
template <typename Condition>
std::int64_t first_offset_with(const Campaign& campaign, const SearchSpace& space,
                               const Condition& holds) {
  std::int64_t low = 0;
  for (std::int64_t high = campaign.span; low < high;) {
    const std::int64_t middle = std::midpoint(low, high);
    if (holds(space.interval_of(campaign.positions(middle, middle + 1)))) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

}  // namespace

Intervals intervals_of(const std::vector<Bounds>& positions, const SearchSpace& space) {
  Intervals all;
  all.reserve(positions.size());
  for (const Bounds some : positions) all.push_back(space.interval_of(some));
  return all;
}

Intervals intersection(const Intervals& some, const Intervals& others) {
  Intervals both;
  for (auto a = some.begin(), b = others.begin(); a != some.end() && b != others.end();) {
    const Interval common = {std::max(a->first, b->first), std::min(a->stop, b->stop)};
    if (common.first < common.stop) both.push_back(common);
    a->stop < b->stop ? ++a : ++b;
  }
  return both;
}

Offsets offsets_within(const Campaign& campaign, const SearchSpace& space,
                       const Interval& interval) {
  return {first_offset_with(campaign, space,
                            [&](const Interval& own) { return own.first >= interval.first; }),
          first_offset_with(campaign, space,
                            [&](const Interval& own) { return own.stop > interval.stop; })};
}

Offsets offsets_meeting(const Campaign& campaign, const SearchSpace& space,
                        const Interval& interval) {
  return {first_offset_with(campaign, space,
                            [&](const Interval& own) { return own.stop > interval.first; }),
          first_offset_with(campaign, space,
                            [&](const Interval& own) { return own.first >= interval.stop; })};
}

}  // namespace residuum::server
