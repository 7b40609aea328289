// A user who skips a few percent of each job passes every time, but not in the sum.
#pragma once

#include "core/work/outcome.hpp"
#include "server/ledger/ledger.hpp"

namespace residuum::server {

void add_to_witness_total(Ledger& ledger, Id user, const WitnessCount& count);
// If the total is short, has the user's work of that kind done again, and starts anew.
void recheck_if_short_of_witnesses(Ledger& ledger, Id user, std::string_view kind);

}  // namespace residuum::server
