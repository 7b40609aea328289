// A discovery is claimed when its job is recorded, confirmed once other users bear it out, and
// public once the admin releases it.
#pragma once

#include "server/ledger/claims.hpp"
#include "server/project.hpp"

namespace residuum::server {

struct Discovery {
  std::string job;
  std::string what;
  std::string state;
  bool is_released = false;
  bool is_notified = false;
  Id finder = 0;
  Id confirmer = 0;
  std::int64_t found_at = 0;
};

// If the claim is news, records that and plans its check.
void note_any_discovery(Database& ledger, const Job& job, const Claim& claim);

std::vector<Discovery> all_discoveries(Database& ledger);
// Throws InputError unless it is confirmed.
void release_discovery(Database& ledger, const std::string& job);

}  // namespace residuum::server
