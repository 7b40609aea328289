// A campaign's progress over time, its present rate, and when it should end.
#pragma once

#include "server/ledger/coverage.hpp"

namespace residuum::server {

// Empty until a job is done. It has a plot once there is a day to show.
std::string history_section(Ledger& ledger, const Coverage& coverage);

}  // namespace residuum::server
