#include "server/ledger/discoveries.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"
#include "server/journal.hpp"

namespace residuum::server {
namespace {

bool is_beaten(Database& ledger, const Job& job, const mpz_class& height) {
  return std::ranges::any_of(
      ledger.rows("SELECT height FROM discoveries d JOIN jobs j ON j.id = d.job "
                  "WHERE d.state <> 'retracted' AND json_extract(work, '$.kind') = ?",
                  {job.unit.kind().name}),
      [&](const Row& row) { return mpz_class(row.text(0)) >= height; });
}

}  // namespace

void note_any_discovery(Database& ledger, const Job& job, const Claim& claim) {
  const auto finding = job.unit.work().finding(claim.outcome(ledger));
  if (!finding || (finding->height != 0 && is_beaten(ledger, job, finding->height))) return;
  ledger.run("INSERT INTO discoveries (job, what, height) VALUES (?, ?, ?)",
             {job.id, finding->what, finding->height.get_str()});
  plan_check(ledger, claim, confirming_work(job.unit));
}

std::vector<Discovery> all_discoveries(Database& ledger) {
  std::vector<Discovery> discoveries;
  for (const Row& row :
       ledger.rows("SELECT name, what, d.state, is_released, notified IS d.state, finder, "
                   "confirmer, finished_at "
                   "FROM discoveries d CROSS JOIN jobs j ON j.id = d.job ORDER BY finished_at")) {
    discoveries.push_back({row.text(0), row.text(1), row.text(2), row.integer(3) != 0,
                           row.integer(4) != 0, row.integer(5), row.integer(6), row.integer(7)});
  }
  return discoveries;
}

void release_discovery(Database& ledger, const std::string& job) {
  if (ledger.run("UPDATE discoveries SET is_released = 1 WHERE state = 'confirmed' AND job = "
                 "(SELECT id FROM jobs WHERE name = ?)",
                 {job}) == 0) {
    throw InputError(fmt::format(
        "{} is not the job of a confirmed discovery; see `residuum-admin status`", excerpt(job)));
  }
}

}  // namespace residuum::server
