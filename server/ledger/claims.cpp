#include "server/ledger/claims.hpp"

#include "core/result.hpp"
#include "server/journal.hpp"
#include "server/ledger/proofs.hpp"

namespace residuum::server {
namespace {

std::optional<Claim> claim_where(Database& ledger, const std::string& condition,
                                 const Values& values) {
  const auto row =
      ledger.row("SELECT id, job, digest, state FROM claims WHERE " + condition, values);
  if (!row) return std::nullopt;
  return Claim{row->integer(0), row->integer(1), row->text(2), row->text(3)};
}

void refute(Database& ledger, const Claim& claim) {
  const Job job = job_with_id(ledger, claim.job);
  note("A check has refuted the outcome claimed for {}", job.name);
  ledger.run("UPDATE claims SET state = 'refuted' WHERE id = ?", {claim.id});
  if (job.verdict != claim.digest) return;
  ledger.run("UPDATE discoveries SET state = 'retracted' WHERE job = ?", {job.id});
  ledger.run("INSERT OR IGNORE INTO in_hand VALUES (?)", {job.id});  // For those it outvoted.
  replace_job(ledger, job, "retracted", 1);
}

void confirm_any_discovery(Database& ledger, const Claim& claim) {
  const WorkUnit proof = confirming_work(job_with_id(ledger, claim.job).unit);
  ledger.run(
      "UPDATE discoveries SET state = 'confirmed' WHERE job = ? "
      "AND EXISTS (SELECT 1 FROM jobs WHERE tests = ? AND agrees AND work = ?)",
      {claim.job, claim.id, proof.identity().dump()});
}

void support(Database& ledger, const Claim& claim) {
  const std::string open_checks =
      "SELECT COUNT(*) FROM jobs WHERE tests = ? AND agrees IS NULL AND state IN ('planned', "
      "'issued')";
  if (claim.state == "auditing") {
    if (ledger.integer(open_checks, {claim.id}) > 0) return;
    ledger.run("UPDATE claims SET state = 'upheld' WHERE id = ?", {claim.id});
  } else if (ledger.integer(open_checks + " AND id IN (SELECT job FROM replicas WHERE job = "
                                          "jobs.id AND digest IS NOT NULL)",
                            {claim.id}) == 0) {
    ledger.run("UPDATE jobs SET state = 'done' WHERE id = ? AND state = 'disputed'", {claim.job});
    confirm_any_discovery(ledger, claim);
  }
}

}  // namespace

Json Claim::outcome(Database& ledger) const {
  return Json::parse(ledger.row("SELECT outcome FROM claims WHERE id = ?", {id}).value().text(0));
}

Claim add_claim(Database& ledger, const Job& job, const Json& outcome, std::string_view state) {
  Claim claim{0, job.id, outcome_digest(outcome), std::string(state)};
  claim.id = ledger.integer(
      "INSERT INTO claims (job, digest, state, outcome) VALUES (?, ?, ?, ?) RETURNING id",
      {job.id, claim.digest, state, outcome.dump()});
  return claim;
}

std::optional<Claim> find_claim(Database& ledger, const Job& job, const std::string& digest) {
  return claim_where(ledger, "job = ? AND digest = ?", {job.id, digest});
}

Claim claim_with_id(Database& ledger, Id id) {
  return claim_where(ledger, "id = ?", {id}).value();
}

bool is_under_audit(Database& ledger, const std::string& job) {
  return awaits_proof(ledger, job) ||
         claim_where(ledger, "job = (SELECT id FROM jobs WHERE name = ?) AND state = 'auditing'",
                     {job})
             .has_value();
}

Job plan_check(Database& ledger, const Claim& claim, const WorkUnit& unit, int quorum) {
  return plan_job(ledger, {.unit = unit, .purpose = "check", .quorum = quorum, .tests = claim.id});
}

WorkUnit confirming_work(const WorkUnit& unit) {
  const auto second_method = unit.work().second_method();
  return second_method ? WorkUnit(*second_method) : unit;
}

std::set<Id> barred_users(Database& ledger, const Job& job) {
  std::set<Id> users;
  if (const auto proof = proof_tested_by(ledger, job)) users.insert(proof->user);
  const auto bar = [&](const Row& row) { users.insert(row.integer(0)); };
  ledger.each("SELECT user FROM claims JOIN replicas USING (job, digest) WHERE id = ?", {job.tests},
              bar);
  ledger.each(
      "SELECT r.user FROM claims c CROSS JOIN proofs p USING (job, digest) "
      "CROSS JOIN jobs j ON j.id > p.job AND j.work = p.certificate "
      "CROSS JOIN replicas r ON r.job = j.id AND r.digest = j.verdict "
      "WHERE c.id = ? AND p.state = 'upheld'",
      {job.tests}, bar);
  // The slices of one audit are not each other's second opinion, so one user may answer several.
  ledger.each(
      "SELECT r.user FROM claims c CROSS JOIN jobs j ON j.tests = c.id "
      "CROSS JOIN replicas r ON r.job = j.id AND r.digest = j.verdict "
      "WHERE c.id = ? AND c.state = 'upheld' AND j.id < ? AND j.agrees",
      {job.tests, job.id}, bar);
  if (job.purpose == "check") return users;
  ledger.each(
      "SELECT user FROM jobs CROSS JOIN replicas ON job = id AND digest = verdict "
      "WHERE state = 'retracted' AND work = ?",
      {job.unit.identity().dump()}, bar);
  return users;
}

bool was_retracted(Database& ledger, const WorkUnit& unit, const std::string& digest) {
  return !find_jobs(ledger, "state = 'retracted' AND work = ? AND verdict = ?",
                    {unit.identity().dump(), digest})
              .empty();
}

void dispute(Database& ledger, const Claim& claim) {
  ledger.run("UPDATE jobs SET state = 'disputed' WHERE id = ? AND state = 'done' AND verdict = ?",
             {claim.job, claim.digest});
}

void conclude_check(Database& ledger, const Job& check, bool agrees) {
  ledger.run("UPDATE jobs SET agrees = ? WHERE id = ?", {agrees, check.id});
  const Claim claim = claim_with_id(ledger, check.tests.value());
  if (claim.state == "refuted") return;
  agrees ? support(ledger, claim) : refute(ledger, claim);
}

}  // namespace residuum::server
