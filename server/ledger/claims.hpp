// A claim is an outcome put forward for a job. Check jobs test it, before or after it is accepted.
#pragma once

#include <set>

#include "server/ledger/jobs.hpp"

namespace residuum::server {

struct Claim {
  Id id = 0;
  Id job = 0;
  std::string digest;
  std::string state;

  Json outcome(Database& ledger) const;
};

Claim add_claim(Database& ledger, const Job& job, const Json& outcome, std::string_view state);
std::optional<Claim> find_claim(Database& ledger, const Job& job, const std::string& digest);
Claim claim_with_id(Database& ledger, Id id);
// Whether it waits for checks of a claim, or of a proof.
bool is_under_audit(Database& ledger, const std::string& job);

// With a quorum of 1, the claim itself is the second opinion.
Job plan_check(Database& ledger, const Claim& claim, const WorkUnit& unit, int quorum = 1);
// The check that a discovery needs: a second method if there is one, else a repeat.
WorkUnit confirming_work(const WorkUnit& unit);
// Those who made, certified or have already vouched for what a check tests; or whose outcome for
// this work was retracted.
std::set<Id> barred_users(Database& ledger, const Job& job);
// Such an outcome may yet be the true one, but is not to be accepted again by chance.
bool was_retracted(Database& ledger, const WorkUnit& unit, const std::string& digest);

// Takes the claim's job out of the verified range, until its checks are concluded.
void dispute(Database& ledger, const Claim& claim);
// Draws the consequences of a check's verdict: for the claim, its job, and any discovery.
void conclude_check(Database& ledger, const Job& check, bool agrees);

}  // namespace residuum::server
