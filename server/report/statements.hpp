// Says in words what a campaign's verified range shows, and on whose work that rests.
#pragma once

#include "server/ledger/coverage.hpp"

namespace residuum::server {

// Of the offsets below `stop`, with round numbers as powers of two.
std::string range_of(const Campaign& campaign, std::int64_t stop);

// Empty if nothing is verified yet. `all` has every campaign of the project.
std::string statement_of(const Coverage& coverage, const std::vector<Coverage>& all);

// Such as "agreed: volunteers matched".
std::string_view meaning_of(Basis basis);

}  // namespace residuum::server
