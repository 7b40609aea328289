// Decides which outcome of a job is true. docs/validation.md gives the rules and their reasons.
#pragma once

#include "server/ledger/jobs.hpp"
#include "server/project.hpp"

namespace residuum::server {

// A replica that has passed the cheap checks.
struct Ballot {
  Id user = 0;
  std::string digest;
  Json outcome;
};

// Records the verdict and returns its digest. Nothing means that the job needs another replica or,
// if it is now under audit, the answers of its checks.
std::optional<std::string> reach_verdict(Project& project, const Job& job,
                                         std::vector<Ballot> ballots);

}  // namespace residuum::server
