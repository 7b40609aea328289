#include "server/ledger/jobs.hpp"

#include "core/digest.hpp"
#include "server/boinc/terms.hpp"
#include "server/journal.hpp"

namespace residuum::server {
namespace {

bool deserves_another_try(Database& ledger, const Job& job) {
  constexpr int kMostAttempts = 3;
  // Other volunteers' credit waits for a check, so one is never given up while it matters.
  if (job.tests) {
    return ledger.integer("SELECT state <> 'refuted' FROM claims WHERE id = ?", {job.tests}) != 0;
  }
  if (job.purpose == "check") return true;  // A certificate.
  return job.attempt < kMostAttempts &&
         ledger.integer("SELECT state <> 'cancelled' FROM campaigns WHERE id = ?",
                        {job.campaign}) != 0;
}

}  // namespace

Job plan_job(Database& ledger, Job job) {
  if (job.name.empty()) job.name = job_name(job.unit, secret_random());
  if (job.takes_proof()) job.quorum = 1;
  job.id = ledger.integer(
      "INSERT INTO jobs (name, work, purpose, quorum, credit, campaign, first, stop, tests, "
      "attempt, state) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
      {job.name, job.unit.identity().dump(), job.purpose, job.quorum, terms_for(job.unit).credit,
       job.campaign, job.first, job.stop, job.tests, job.attempt, job.state});
  return job;
}

std::vector<Job> find_jobs(Database& ledger, const std::string& condition, const Values& values) {
  std::vector<Job> jobs;
  ledger.each(
      "SELECT work, purpose, quorum, campaign, first, stop, tests, attempt, id, name, state, "
      "verdict "
      "FROM jobs WHERE " +
          condition,
      values, [&](const Row& row) {
        jobs.push_back({WorkUnit(Json::parse(row.text(0))), row.text(1),
                        static_cast<int>(row.integer(2)), row.maybe_id(3), row.maybe_id(4),
                        row.maybe_id(5), row.maybe_id(6), row.integer(7), row.integer(8),
                        row.text(9), row.text(10), row.maybe_text(11)});
      });
  return jobs;
}

std::optional<Job> find_job(Database& ledger, const std::string& name) {
  const std::vector<Job> jobs = find_jobs(ledger, "name = ?", {name});
  return jobs.empty() ? std::nullopt : std::optional(jobs.front());
}

// An upload is named after its job, with numbers joined on by underscores.
std::optional<Job> job_of_upload(Database& ledger, const std::filesystem::path& upload) {
  std::string name = upload.filename();
  while (name.rfind('_') != std::string::npos) {
    name.resize(name.rfind('_'));
    if (auto job = find_job(ledger, name)) return job;
  }
  return std::nullopt;
}

Job job_with_id(Database& ledger, Id id) {
  return find_jobs(ledger, "id = ?", {id}).at(0);
}

void set_state(Database& ledger, const Job& job, std::string_view state) {
  ledger.run("UPDATE jobs SET state = ? WHERE id = ?", {state, job.id});
}

void replace_job(Database& ledger, const Job& job, std::string_view state, std::int64_t attempt) {
  set_state(ledger, job, state);
  const Job successor = plan_job(ledger, {job.unit, job.purpose, job.quorum, job.campaign,
                                          job.first, job.stop, job.tests, attempt});
  note("{} is {}; {} takes its place", job.name, state, successor.name);
}

void record_failure(Database& ledger, const std::string& name) {
  ledger.atomically([&] {
    const auto job = find_job(ledger, name);
    if (!job || !job->is_open()) return;
    const bool has_served = job->purpose == "check" && job->verdict;
    if (!has_served && deserves_another_try(ledger, *job)) {
      replace_job(ledger, *job, "failed", job->attempt + 1);
    } else {
      set_state(ledger, *job, "abandoned");
      note("{} is abandoned", name);
    }
  });
}

}  // namespace residuum::server
