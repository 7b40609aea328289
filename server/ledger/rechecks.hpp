// Has other users check finished jobs again.
#pragma once

#include "server/ledger/ledger.hpp"

namespace residuum::server {

// Finished jobs that meet every condition given.
struct RecheckRequest {
  std::vector<std::string> names;
  std::optional<Id> host;
  std::optional<Id> user;
  std::optional<double> version;  // As BOINC shows it, such as 1.02.
  std::string basis;
  std::string kind;
  std::string since;  // Dates, as YYYY-MM-DD in UTC. Both days are included.
  std::string until;
  bool by_second_method = false;
  bool dry_run = false;
};

struct RecheckCounts {
  std::int64_t chosen = 0;
  std::size_t planned =
      0;  // The others have such a check under way, or the method does not suit them.
};

// Throws InputError.
RecheckCounts plan_rechecks(Ledger& ledger, const RecheckRequest& request);

}  // namespace residuum::server
