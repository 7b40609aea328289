#include "server/ledger/claims.hpp"

#include "server/common/log.hpp"
#include "server/ledger/outcomes.hpp"
#include "server/ledger/proofs.hpp"
#include "server/ledger/queries.hpp"

namespace residuum::server {
namespace {

std::vector<Claim> claims_where(Ledger& ledger, const std::string& condition,
                                const Values& values) {
  std::vector<Claim> claims;
  ledger.each("SELECT id, job, digest, state, basis FROM claims WHERE " + condition, values,
              [&](const Row& row) {
                claims.push_back({row.integer(0), row.integer(1), row.text(2),
                                  row.named<ClaimState>(3), row.named<Basis>(4)});
              });
  return claims;
}

}  // namespace

OutcomePtr Claim::outcome(Ledger& ledger, const WorkUnit& unit) const {
  return unit.work().read_outcome(stored_outcome(ledger, id));
}

Claim add_claim(Ledger& ledger, const JobRecord& job, const Outcome& outcome, ClaimState state,
                Basis basis) {
  Claim claim{0, job.id, outcome.digest(), state, basis};
  insert_claim(ledger, claim, outcome.essence());
  return claim;
}

std::vector<Claim> claims_of(Ledger& ledger, const JobRecord& job) {
  return claims_where(ledger, "job = ?", {job.id});
}

std::optional<Claim> find_claim(Ledger& ledger, const JobRecord& job, const std::string& digest) {
  const std::vector<Claim> claims =
      claims_where(ledger, "job = ? AND digest = ?", {job.id, digest});
  return claims.empty() ? std::nullopt : std::optional(claims.front());
}

Claim accepted_claim(Ledger& ledger, const JobRecord& job) {
  return find_claim(ledger, job, job.verdict.value()).value();
}

Claim claim_with_id(Ledger& ledger, Id id) {
  return claims_where(ledger, "id = ?", {id}).at(0);
}

bool awaits_check_or_proof(Ledger& ledger, const std::string& job) {
  return awaits_proof(ledger, job) ||
         !claims_where(ledger, "job = (SELECT id FROM jobs WHERE name = ?) AND state = 'auditing'",
                       {job})
              .empty();
}

OutcomePtr proved_outcome(Ledger& ledger, const WorkUnit& unit) {
  const std::vector<JobRecord> proved =
      jobs_on(ledger, unit, "basis = 'proved' AND state <> 'retracted'");
  return proved.empty() ? nullptr : accepted_claim(ledger, proved.back()).outcome(ledger, unit);
}

std::optional<std::string> standing_digest(Ledger& ledger, const WorkUnit& unit) {
  const std::vector<JobRecord> jobs =
      jobs_on(ledger, unit, "verdict IS NOT NULL AND state IN ('issued', 'done', 'disputed')");
  if (jobs.empty()) return std::nullopt;
  return std::ranges::max(jobs, {},
                          [&](const JobRecord& job) {
                            return std::tuple(accepted_claim(ledger, job).basis, job.is_research(),
                                              job.id);
                          })
      .verdict;
}

void accept(Ledger& ledger, const JobRecord& job, const Outcome& outcome, Basis basis) {
  const auto earlier = find_claim(ledger, job, outcome.digest());
  const Claim claim =
      earlier ? *earlier : add_claim(ledger, job, outcome, ClaimState::kUpheld, basis);
  if (claim.state != ClaimState::kUpheld)
    ledger.run("UPDATE claims SET state = 'upheld' WHERE id = ?", {claim.id});
  ledger.run("UPDATE jobs SET verdict = ?, basis = ? WHERE id = ?",
             {claim.digest, claim.basis, job.id});
  raise_basis(ledger, claim, basis);
  note("{} has its verdict, which is {}", job.name, name_of(std::max(claim.basis, basis)));
}

void raise_basis(Ledger& ledger, const Claim& claim, Basis basis) {
  if (basis <= claim.basis) return;
  ledger.run("UPDATE claims SET basis = ? WHERE id = ?", {basis, claim.id});
  ledger.run("UPDATE jobs SET basis = ? WHERE id = ? AND verdict = ?",
             {basis, claim.job, claim.digest});
}

void show_basis(Ledger& ledger, const JobRecord& job, Basis basis) {
  ledger.run("UPDATE jobs SET basis = ? WHERE id = ? AND basis = 'agreed'", {basis, job.id});
}

JobRecord plan_check(Ledger& ledger, const Claim& claim, const WorkUnit& unit, int quorum) {
  return plan_job(ledger,
                  {.unit = unit, .purpose = Purpose::kCheck, .quorum = quorum, .tests = claim.id});
}

void ask_for_proof(Ledger& ledger, const JobRecord& job, const Claim& claim) {
  const bool is_under_way =
      ledger
          .row(
              "SELECT 1 FROM jobs WHERE tests = ? AND takes_proof AND agrees IS NULL "
              "AND +state IN ('planned', 'issued')",
              {claim.id})
          .has_value();
  if (claim.basis != Basis::kAgreed || is_under_way) return;
  // A test that the cheap checks compute again has no use for a proof.
  const auto proving_work = job.unit.work().proving_work();
  plan_check(ledger, claim, job.takes_proof || !proving_work ? job.unit : WorkUnit(proving_work));
}

Machines barred_machines(Ledger& ledger, const JobRecord& job) {
  Machines machines;
  const auto bar = [&](const std::string& replicas, const Values& values) {
    ledger.each("SELECT r.user, r.host FROM " + replicas, values, [&](const Row& row) {
      machines.insert({row.integer(0), row.integer(1)});
    });
  };
  bar("(SELECT p.user, host FROM proofs p LEFT JOIN replicas USING (job, result) "
      "WHERE result = ?) r",
      {job.certifies});
  bar("claims JOIN replicas r USING (job, digest) WHERE id = ?", {job.tests});
  bar("claims c CROSS JOIN proofs p USING (job, digest) "
      "CROSS JOIN jobs j ON j.certifies = p.result "
      "CROSS JOIN replicas r ON r.job = j.id AND r.digest = j.verdict "
      "WHERE c.id = ? AND p.state IN ('upheld', 'certified')",
      {job.tests});
  // The slices of one audit are not each other's second opinion, so one user may answer several.
  bar("claims c CROSS JOIN jobs j ON j.tests = c.id "
      "CROSS JOIN replicas r ON r.job = j.id AND r.digest = j.verdict "
      "WHERE c.id = ? AND c.state = 'upheld' AND j.id < ? AND j.agrees",
      {job.tests, job.id});
  if (job.purpose == Purpose::kCheck) return machines;
  for (const JobRecord& retracted : jobs_on(ledger, job.unit, "state = 'retracted'"))
    bar("replicas r WHERE job = ? AND digest = ?", {retracted.id, retracted.verdict});
  return machines;
}

void dispute(Ledger& ledger, const Claim& claim) {
  ledger.run("UPDATE jobs SET state = 'disputed' WHERE id = ? AND state = 'done' AND verdict = ?",
             {claim.job, claim.digest});
}

}  // namespace residuum::server
