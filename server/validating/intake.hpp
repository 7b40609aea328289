// Reads the replicas that volunteers return, makes the cheap checks, and records them.
#pragma once

#include "server/boinc/replicas.hpp"
#include "server/ledger/trust.hpp"

namespace residuum::server {

// Of a replica that has passed the cheap checks.
struct CheckedReplica {
  Machine machine;
  std::string digest;
  OutcomePtr outcome;
};

// Also puts the job into validation.
std::vector<CheckedReplica> read_and_record(Project& project, const JobRecord& job,
                                            const std::vector<Replica>& replicas);

}  // namespace residuum::server
