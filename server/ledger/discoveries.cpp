#include "server/ledger/discoveries.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "server/common/log.hpp"
#include "server/ledger/queries.hpp"

namespace residuum::server {
namespace {

bool is_beaten(Ledger& ledger, const JobRecord& job, const mpz_class& height) {
  return std::ranges::any_of(
      ledger.rows("SELECT height FROM discoveries d JOIN jobs j ON j.id = d.job "
                  "WHERE d.state <> 'retracted' AND json_extract(work, '$.kind') = ?",
                  {job.unit.kind_name()}),
      [&](const Row& row) { return mpz_class(row.text(0)) >= height; });
}

}  // namespace

void note_any_discovery(Ledger& ledger, const JobRecord& job, const Claim& claim,
                        const Outcome& outcome) {
  const auto finding = outcome.finding();
  if (!finding || (finding->height != 0 && is_beaten(ledger, job, finding->height))) return;
  ledger.run("INSERT INTO discoveries (job, what, height, needs_proof) VALUES (?, ?, ?, ?)",
             {job.id, finding->what, finding->height.get_str(), finding->needs_proof});
  if (finding->needs_proof) return follow_up_any_prime(ledger, job, claim);
  plan_check(ledger, claim, job.unit);
}

void confirm_any_record(Ledger& ledger, const JobRecord& job) {
  ledger.run("UPDATE discoveries SET state = 'confirmed' WHERE job = ? AND NOT needs_proof",
             {job.id});
}

void follow_up_any_prime(Ledger& ledger, const JobRecord& job, const Claim& claim) {
  if (!ledger.row("SELECT 1 FROM discoveries WHERE job = ? AND needs_proof AND state = 'claimed'",
                  {job.id}))
    return;
  if (claim.basis == Basis::kAgreed) return ask_for_proof(ledger, job, claim);
  ledger.run("UPDATE discoveries SET state = 'confirmed' WHERE job = ?", {job.id});
}

void review_claimed_primes(Ledger& ledger) {
  for (const JobRecord& job : find_jobs(
           ledger, "id IN (SELECT job FROM discoveries WHERE needs_proof AND state = 'claimed')")) {
    const Claim claim = accepted_claim(ledger, job);
    if (!claim.outcome(ledger, job.unit)->finding())
      ledger.run("UPDATE discoveries SET state = 'known' WHERE job = ?", {job.id});
    follow_up_any_prime(ledger, job, claim);
  }
}

std::vector<Discovery> all_discoveries(Ledger& ledger) {
  std::vector<Discovery> discoveries;
  for (const Row& row :
       ledger.rows("SELECT name, what, d.state, IIF(needs_proof, basis, 'proved'), is_released, "
                   "notified IS d.state, finder, confirmer, finished_at "
                   "FROM discoveries d CROSS JOIN jobs j ON j.id = d.job "
                   "WHERE d.state <> 'known' ORDER BY finished_at")) {
    discoveries.push_back({row.text(0), row.text(1), row.named<DiscoveryState>(2),
                           row.named<Basis>(3), row.integer(4) != 0, row.integer(5) != 0,
                           row.maybe_id(6), row.maybe_id(7), row.integer(8)});
  }
  return discoveries;
}

void release_discovery(Ledger& ledger, const std::string& job) {
  if (ledger.run("UPDATE discoveries SET is_released = 1 WHERE state = 'confirmed' AND job = "
                 "(SELECT id FROM jobs WHERE name = ?)",
                 {job}) == 0) {
    throw InputError(fmt::format(
        "{} is not the job of a confirmed discovery; see `residuum-admin status`", excerpt(job)));
  }
}

void release_all_discoveries(Ledger& ledger) {
  ledger.run("UPDATE discoveries SET state = 'confirmed', is_released = 1");
}

bool is_public(Ledger& ledger, Id job, const WorkUnit& unit, const Finding& finding) {
  return std::ranges::any_of(
      ledger.rows(
          "SELECT job, height FROM discoveries d JOIN jobs j ON j.id = d.job "
          "WHERE d.state = 'confirmed' AND is_released AND json_extract(work, '$.kind') = ?",
          {unit.kind_name()}),
      [&](const Row& row) {
        return row.integer(0) == job ||
               (finding.height != 0 && mpz_class(row.text(1)) >= finding.height);
      });
}

void mark_notified(Ledger& ledger, const Discovery& discovery) {
  ledger.run("UPDATE discoveries SET notified = ? WHERE job = (SELECT id FROM jobs WHERE name = ?)",
             {discovery.state, discovery.job});
}

}  // namespace residuum::server
