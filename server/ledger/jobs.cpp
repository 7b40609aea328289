#include "server/ledger/jobs.hpp"

#include "core/platform/random.hpp"
#include "core/work/kind.hpp"
#include "server/common/log.hpp"
#include "server/ledger/proofs.hpp"
#include "server/ledger/queries.hpp"
#include "server/ledger/terms.hpp"

namespace residuum::server {
namespace {

bool is_awaited_certificate(Ledger& ledger, const JobRecord& job) {
  return job.certifies && job.takes_proof &&
         proof_of_result(ledger, *job.certifies).waits_for(job.unit);
}

bool deserves_another_try(Ledger& ledger, const JobRecord& job) {
  constexpr int kMaxAttempts = 3;
  // Other volunteers' credit waits for a check, so one is never given up while it matters.
  if (job.tests) {
    return ledger.integer("SELECT state <> 'refuted' FROM claims WHERE id = ?", {job.tests}) != 0;
  }
  if (job.certifies) return is_awaited_certificate(ledger, job) && job.attempt < kMaxAttempts;
  return job.attempt < kMaxAttempts && is_campaign_alive(ledger, job);
}

// Apache refuses a request of over 1 GiB, and BOINC's client would try it for ever.
WorkUnit with_uploadable_proof(WorkUnit unit) {
  constexpr std::size_t kMaxProofBytes = (1 << 30) - (1 << 16);
  while (unit.work().max_proof_bytes() > kMaxProofBytes) {
    unit = unit.with("proof_power", unit.identity().require<unsigned>("proof_power") - 1);
  }
  return unit;
}

}  // namespace

JobRecord plan_job(Ledger& ledger, JobRecord job) {
  if (job.name.empty()) job.name = job_name(job.unit, platform::secret_random());
  job.takes_proof = (job.purpose == Purpose::kCampaign || job.purpose == Purpose::kCheck) &&
                    job.unit.work().max_proof_bytes() > 0;
  if (job.takes_proof) {
    job.unit = with_uploadable_proof(job.unit);
    job.quorum = 1;
  }
  if (job.purpose == Purpose::kCampaign && job.unit.work().has_witnesses()) job.quorum = 1;
  job.id = ledger.integer(
      "INSERT INTO jobs (name, work, purpose, quorum, credit, campaign, first, stop, tests, "
      "certifies, attempt, state, takes_proof) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
      {job.name, job.unit.identity().line(), job.purpose, job.quorum, terms_for(job.unit).credit,
       job.campaign, job.first, job.stop, job.tests, job.certifies, job.attempt, job.state,
       job.takes_proof});
  return job;
}

std::optional<JobRecord> find_job(Ledger& ledger, const std::string& name) {
  const std::vector<JobRecord> jobs = find_jobs(ledger, "name = ?", {name});
  return jobs.empty() ? std::nullopt : std::optional(jobs.front());
}

// An upload is named after its job, with numbers joined on by underscores.
std::optional<JobRecord> job_of_upload(Ledger& ledger, const std::filesystem::path& upload) {
  std::string name = upload.filename();
  while (name.rfind('_') != std::string::npos) {
    name.resize(name.rfind('_'));
    if (auto job = find_job(ledger, name)) return job;
  }
  return std::nullopt;
}

JobRecord job_with_id(Ledger& ledger, Id id) {
  return find_jobs(ledger, "id = ?", {id}).at(0);
}

std::vector<JobRecord> jobs_in_state(Ledger& ledger, JobState state) {
  return find_jobs(ledger, "state = ?", {state});
}

std::vector<JobRecord> open_jobs(Ledger& ledger) {
  return find_jobs(ledger, "state IN ('planned', 'issued')");
}

std::vector<JobRecord> issued_jobs_of_cancelled_campaigns(Ledger& ledger) {
  return find_jobs(
      ledger,
      "state = 'issued' AND campaign IN (SELECT id FROM campaigns WHERE state = 'cancelled')");
}

std::vector<JobRecord> finished_jobs_named_like(Ledger& ledger, const Work& work) {
  std::vector<JobRecord> jobs;
  for (const Kind& kind : kinds()) {
    std::ranges::move(jobs_named_like(ledger, kind.name, work, "state IN ('done', 'disputed')"),
                      std::back_inserter(jobs));
  }
  return jobs;
}

bool has_work_waiting(Ledger& ledger) {
  return ledger
      .row(
          "SELECT 1 FROM jobs WHERE state IN ('planned', 'issued') UNION ALL "
          "SELECT 1 FROM campaigns WHERE state = 'running' AND cursor < span LIMIT 1")
      .has_value();
}

std::int64_t count_planned_jobs(Ledger& ledger) {
  return ledger.integer("SELECT COUNT(*) FROM jobs WHERE state = 'planned'");
}

std::int64_t count_open_jobs_of_no_campaign(Ledger& ledger) {
  return ledger.integer(
      "SELECT COUNT(*) FROM jobs WHERE state IN ('planned', 'issued') AND campaign IS NULL");
}

void mark_issued(Ledger& ledger, const JobRecord& job) {
  ledger.run("UPDATE jobs SET state = 'issued' WHERE id = ? AND state = 'planned'", {job.id});
}

void waive_credit(Ledger& ledger, const JobRecord& job) {
  ledger.run("UPDATE jobs SET credit = 0 WHERE id = ?", {job.id});
}

void set_state(Ledger& ledger, const JobRecord& job, JobState state) {
  ledger.run("UPDATE jobs SET state = ? WHERE id = ?", {state, job.id});
}

void replace_job(Ledger& ledger, const JobRecord& job, JobState state, std::int64_t attempt) {
  set_state(ledger, job, state);
  const JobRecord successor =
      plan_job(ledger, {job.unit, job.purpose, job.quorum, job.campaign, job.first, job.stop,
                        job.tests, job.certifies, attempt});
  note("{} is {}; {} takes its place", job.name, name_of(state), successor.name);
}

void record_failure(Ledger& ledger, const std::string& name) {
  ledger.atomically([&] {
    const auto job = find_job(ledger, name);
    if (!job || !job->is_open()) return;
    const bool has_served = job->purpose == Purpose::kCheck && job->verdict;
    if (!has_served && deserves_another_try(ledger, *job)) {
      replace_job(ledger, *job, JobState::kFailed, job->attempt + 1);
    } else {
      set_state(ledger, *job, JobState::kAbandoned);
      note("{} is abandoned", name);
      if (is_awaited_certificate(ledger, *job))
        give_up_on(ledger, proof_of_result(ledger, *job->certifies));
    }
  });
}

}  // namespace residuum::server
