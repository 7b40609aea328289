#include "server/ledger/consequences.hpp"

#include "server/common/log.hpp"
#include "server/ledger/campaigns.hpp"
#include "server/ledger/discoveries.hpp"
#include "server/ledger/queries.hpp"
#include "server/ledger/retractions.hpp"
#include "server/ledger/witness_totals.hpp"

namespace residuum::server {
namespace {

// A cancelled campaign's tests are not worth a second run.
void ask_for_any_proof(Ledger& ledger, const JobRecord& job, const Claim& claim) {
  if (job.takes_proof && is_campaign_alive(ledger, job)) ask_for_proof(ledger, job, claim);
}

void support(Ledger& ledger, const JobRecord& job, Claim claim, const JobRecord& check,
             Basis basis) {
  const bool is_repeat = check.unit.question() == job.unit.question();
  // A slice supports only its own part, and a second test only a verdict.
  if (is_repeat || claim.outcome(ledger, job.unit)->is_prime().has_value()) {
    raise_basis(ledger, claim, basis);
    claim.basis = std::max(claim.basis, basis);
  }
  const auto has_open_checks = [&](const std::string& condition) {
    return claim.basis == Basis::kAgreed &&
           ledger.row(
               "SELECT 1 FROM jobs WHERE tests = ? AND agrees IS NULL "
               "AND +state IN ('planned', 'issued')" +
                   condition,
               {claim.id});
  };
  if (claim.state == ClaimState::kAuditing) {
    if (!has_open_checks(""))
      ledger.run("UPDATE claims SET state = 'upheld' WHERE id = ?", {claim.id});
    return;
  }
  if (!has_open_checks(
          " AND id IN (SELECT job FROM replicas WHERE job = jobs.id AND digest IS NOT NULL)")) {
    ledger.run("UPDATE jobs SET state = 'done' WHERE id = ? AND state = 'disputed'", {job.id});
    if (is_repeat) confirm_any_record(ledger, job);
  }
  follow_up_any_prime(ledger, job, claim);
  if (check.takes_proof) ask_for_any_proof(ledger, job, claim);
}

}  // namespace

void conclude_check(Ledger& ledger, const JobRecord& check, Basis basis, bool agrees) {
  ledger.run("UPDATE jobs SET agrees = ? WHERE id = ?", {agrees, check.id});
  const Claim claim = claim_with_id(ledger, check.tests.value());
  if (claim.state == ClaimState::kRefuted) return;
  const JobRecord job = job_with_id(ledger, claim.job);
  if (agrees) return support(ledger, job, claim, check, basis);

  note("A check has refuted the outcome claimed for {}", job.name);
  ledger.run("UPDATE claims SET state = 'refuted' WHERE id = ?", {claim.id});
  retract_supporting_checks(ledger, job, claim);
  if (job.verdict != claim.digest) return;
  // Whoever brought the truth, and the proof or the witnesses of it, is its finder.
  const bool takes_its_place = check.unit.question() == job.unit.question() &&
                               (basis == Basis::kTrusted || check.unit.work().has_witnesses() ||
                                (basis == Basis::kProved && check.takes_proof));
  retract(ledger, job, takes_its_place ? std::optional(check.id) : std::nullopt);
}

void record_success(Ledger& ledger, const JobRecord& job) {
  const std::vector<Row> users = ledger.rows(
      "SELECT user FROM replicas WHERE job = ? AND digest = ? "
      "GROUP BY user ORDER BY MIN(received_at), MIN(result)",
      {job.id, job.verdict});
  const auto user = [&](std::size_t place) {
    return place < users.size() ? users[place].maybe_id(0) : std::nullopt;
  };
  ledger.run(
      "UPDATE jobs SET state = 'done', finder = ?, finished_at = ?, "
      "confirmer = IFNULL(?, (SELECT MAX(certifier) FROM proofs WHERE job = jobs.id)) WHERE id = ?",
      {user(0), now(), user(1), job.id});
  if (!job.is_research()) return;
  if (const auto finder = user(0); finder && job.unit.work().has_witnesses())
    recheck_if_short_of_witnesses(ledger, *finder, job.unit.kind_name());
  const Claim claim = accepted_claim(ledger, job);
  const OutcomePtr outcome = claim.outcome(ledger, job.unit);
  if (outcome->leaves_unsettled())
    ledger.run("UPDATE jobs SET is_unsettled = 1 WHERE id = ?", {job.id});
  review_retracted_jobs(ledger, job.unit);
  note_any_discovery(ledger, job, claim, *outcome);
  ask_for_any_proof(ledger, job, claim);
  if (!ledger.row("SELECT 1 FROM extra_factors WHERE job = ?", {job.id}))
    plan_any_follow_up(ledger, job, *outcome);
}

}  // namespace residuum::server
