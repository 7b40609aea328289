// Enters a batch's results in a ledger, where they become a campaign.
#pragma once

#include <set>

#include "server/batch/survey.hpp"

namespace residuum::server {

struct Imported {
  Campaign campaign;
  Unit entered = 0;                  // This time.
  std::set<Unit> refused = {};       // The ledger contradicts them.
  std::vector<Unit> retracted = {};  // The batch no longer bears out what it gave before.
};

// A later call adds what is new. Any unit that is missing below the last that is done becomes an
// abandoned job. Throws InputError.
Imported enter_batch(Ledger& ledger, const Batch& batch, const Survey& survey,
                     const std::string& name);

// `residuum-admin import`. Returns the exit code.
int import_batch(Ledger& ledger, const std::filesystem::path& folder, const std::string& name);

}  // namespace residuum::server
