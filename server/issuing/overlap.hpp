// Keeps volunteers from doing again what another campaign has done, or will do.
#pragma once

#include "server/ledger/campaigns.hpp"

namespace residuum::server {

// Throws InputError. A cancelled campaign covers only what it has finished. An imported
// one is no reason to refuse, since campaigns pass over its work.
void refuse_overlap(Ledger& ledger, const Campaign& campaign);

}  // namespace residuum::server
