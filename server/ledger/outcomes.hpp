// How a claim's outcome is stored. A search has thousands of slices, whose checksums are packed.
#pragma once

#include "server/ledger/claims.hpp"

namespace residuum::server {

// Gives the claim its id.
void insert_claim(Ledger& ledger, Claim& claim, const Fields& outcome);
// Exactly as it was inserted.
Fields stored_outcome(Ledger& ledger, Id claim);

}  // namespace residuum::server
