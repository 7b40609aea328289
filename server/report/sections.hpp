// The parts of the page of progress that need only a ledger.
#pragma once

#include <set>

#include "server/ledger/coverage.hpp"

namespace residuum::server {

// `under_way` names the jobs that someone has been sent.
std::string campaign_section(Ledger& ledger, const Coverage& coverage,
                             const std::vector<Coverage>& all,
                             const std::set<std::string>& under_way);
std::string throughput_section(Ledger& ledger);

}  // namespace residuum::server
