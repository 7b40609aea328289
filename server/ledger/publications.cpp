#include "server/ledger/publications.hpp"

#include "server/ledger/discoveries.hpp"
#include "server/ledger/queries.hpp"

namespace residuum::server {
namespace {

std::optional<PublicResult> standing_result(Ledger& ledger, Id job) {
  const auto row = ledger.row(
      "SELECT work, json_remove(outcome, '$.slices'), j.basis, finished_at, credit, verdict "
      "FROM jobs j CROSS JOIN claims c ON c.job = j.id AND digest = verdict "
      "WHERE j.id = ? AND j.state = 'done' AND purpose IN ('campaign', 'submitted')",
      {job});
  if (!row) return std::nullopt;
  const WorkUnit unit = work_in(row->text(0));
  PublicResult found{
      job, {unit, outcome_in(row->text(1), unit)}, row->named<Basis>(2), row->integer(3), {}};
  for (const Id user :
       ledger.ids("SELECT user FROM replicas WHERE job = ? AND digest = ?", {job, row->text(5)}))
    found.credit_by_user[user] += row->real(4);
  // The admin's own result may have taken the place of a retracted one.
  if (found.credit_by_user.empty()) found.credit_by_user[0] = 0;
  return found;
}

bool is_news(Ledger& ledger, const PublicResult& standing) {
  const auto finding = standing.result.outcome->finding();
  return finding && !is_public(ledger, standing.job, standing.result.work, *finding);
}

}  // namespace

std::int64_t count_publications(Ledger& ledger) {
  return ledger.integer("SELECT count FROM publications");
}

bool has_unpublished_jobs(Ledger& ledger) {
  return ledger.row("SELECT 1 FROM unpublished WHERE NOT is_withheld LIMIT 1").has_value();
}

void mark_all_unpublished(Ledger& ledger) {
  ledger.run("REPLACE INTO unpublished (job) SELECT id FROM jobs WHERE state = 'done'");
}

void publish_some_jobs(Ledger& ledger, const std::function<void(const Publication&)>& show) {
  ledger.atomically([&] {
    Publication publication{
        ledger.integer("UPDATE publications SET count = count + 1 RETURNING count"),
        ledger.ids("SELECT job FROM unpublished WHERE NOT is_withheld LIMIT 500"),
        {}};
    for (const Id job : publication.jobs) {
      auto standing = standing_result(ledger, job);
      if (standing && is_news(ledger, *standing)) {
        ledger.run("UPDATE unpublished SET is_withheld = 1 WHERE job = ?", {job});
        continue;
      }
      if (standing) publication.results.push_back(std::move(*standing));
      ledger.run("DELETE FROM unpublished WHERE job = ?", {job});
    }
    show(publication);
  });
}

}  // namespace residuum::server
