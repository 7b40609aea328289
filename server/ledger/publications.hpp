// What the site may show of each job. Triggers note the jobs that change, and each publication
// takes some of those.
#pragma once

#include <functional>

#include "core/work/result.hpp"
#include "server/ledger/jobs.hpp"

namespace residuum::server {

struct PublicResult {
  Id job = 0;
  Result result;
  Basis basis = Basis::kAgreed;
  std::int64_t finished_at = 0;
  std::map<Id, double> credit_by_user;
};

struct Publication {
  std::int64_t number = 0;
  std::vector<Id> jobs;               // Whatever was shown of these no longer holds.
  std::vector<PublicResult> results;  // Of those that stand, and hold no unreleased finding.
};

std::int64_t count_publications(Ledger& ledger);
bool has_unpublished_jobs(Ledger& ledger);
void mark_all_unpublished(Ledger& ledger);
// The ledger stands still meanwhile. If `show` throws, the jobs stay unpublished.
void publish_some_jobs(Ledger& ledger, const std::function<void(const Publication&)>& show);

}  // namespace residuum::server
