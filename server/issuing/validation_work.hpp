// Jobs that test volunteers and the ledger: known answers and rechecks.
#pragma once

#include "server/project.hpp"

namespace residuum::server {

// Each file is a result that the admin trusts. Throws InputError.
void plan_known_answers(Project& project, const std::vector<std::filesystem::path>& results);

// Finished jobs that meet every condition given.
struct RecheckRequest {
  std::vector<std::string> names;
  std::optional<Id> host;
  std::optional<Id> user;
  std::optional<double> version;  // As BOINC shows it, such as 1.02.
  std::string since;              // Dates, as YYYY-MM-DD in UTC. Both days are included.
  std::string until;
  bool by_second_method = false;
  bool dry_run = false;
};

void plan_rechecks(Project& project, const RecheckRequest& request);

}  // namespace residuum::server
