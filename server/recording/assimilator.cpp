#include "server/recording/assimilator.hpp"

#include "core/errors.hpp"
#include "server/journal.hpp"
#include "server/ledger/campaigns.hpp"
#include "server/ledger/discoveries.hpp"

namespace residuum::server {
namespace {

void record_success(Database& ledger, const Job& job) {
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
  if (job.purpose == "campaign" || job.purpose == "submitted") {
    const Claim claim = find_claim(ledger, job, job.verdict.value()).value();
    note_any_discovery(ledger, job, claim);
    plan_any_sequel(ledger, job, claim.outcome(ledger));
  }
}

}  // namespace

void assimilate(const std::filesystem::path& project, const std::vector<std::string>& arguments) {
  const bool has_failed = arguments.size() >= 3 && arguments[0] == "--error";
  if (!has_failed && arguments.size() != 2 && arguments.size() != 3)
    throw InputError("expected JOB_ID UPLOAD [PROOF], or --error MASK JOB");
  Project opened(project);
  Database& ledger = opened.ledger();
  if (has_failed) return record_failure(ledger, arguments[2]);
  ledger.atomically([&] {
    const auto job = job_of_upload(ledger, arguments[1]);
    if (!job || !job->is_open()) return;
    // The verdict is missing only from a ledger that was restored from a backup.
    job->verdict ? record_success(ledger, *job) : record_failure(ledger, job->name);
  });
}

}  // namespace residuum::server
