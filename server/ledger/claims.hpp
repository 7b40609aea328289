// A claim is an outcome put forward for a job. Check jobs test it, before or after it is accepted.
#pragma once

#include "server/ledger/jobs.hpp"
#include "server/ledger/trust.hpp"

namespace residuum::server {

struct Claim {
  Id id = 0;
  Id job = 0;
  std::string digest;
  ClaimState state = ClaimState::kAuditing;
  Basis basis = Basis::kAgreed;

  // `unit` is that of its job.
  OutcomePtr outcome(Ledger& ledger, const WorkUnit& unit) const;
};

Claim add_claim(Ledger& ledger, const JobRecord& job, const Outcome& outcome, ClaimState state,
                Basis basis = Basis::kAgreed);
std::vector<Claim> claims_of(Ledger& ledger, const JobRecord& job);
std::optional<Claim> find_claim(Ledger& ledger, const JobRecord& job, const std::string& digest);
// The job must have a verdict.
Claim accepted_claim(Ledger& ledger, const JobRecord& job);
Claim claim_with_id(Ledger& ledger, Id id);
// Whether it waits for checks of a claim, or of a proof.
bool awaits_check_or_proof(Ledger& ledger, const std::string& job);

// What the jobs that ask this question have proved, if anything.
OutcomePtr proved_outcome(Ledger& ledger, const WorkUnit& unit);
// Among the outcomes that stand for it: that of the strongest basis; then of a job that is no mere
// check; then of the latest.
std::optional<std::string> standing_digest(Ledger& ledger, const WorkUnit& unit);

// Makes it the job's verdict.
void accept(Ledger& ledger, const JobRecord& job, const Outcome& outcome, Basis basis);
// A weaker basis than it has changes nothing.
void raise_basis(Ledger& ledger, const Claim& claim, Basis basis);
// Gives a job that is `agreed` a stronger basis, while its claim stays as open to dispute.
void show_basis(Ledger& ledger, const JobRecord& job, Basis basis);

// With a quorum of 1, the claim itself is the second opinion.
JobRecord plan_check(Ledger& ledger, const Claim& claim, const WorkUnit& unit, int quorum = 1);
// If the claim rests on volunteers' word, and no check of it asks for a proof yet.
void ask_for_proof(Ledger& ledger, const JobRecord& job, const Claim& claim);
// Those that made, certified or have already vouched for what a check tests; or whose outcome for
// this work was retracted.
Machines barred_machines(Ledger& ledger, const JobRecord& job);

// Takes the claim's job out of the verified range, until its checks are concluded.
void dispute(Ledger& ledger, const Claim& claim);

}  // namespace residuum::server
