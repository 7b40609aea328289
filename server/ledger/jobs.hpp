// A job is a work unit that is, or is about to be, one BOINC workunit. It is written to the ledger
// first and given to BOINC afterwards, under a name that makes a repeat harmless.
#pragma once

#include <filesystem>

#include "core/work/work_unit.hpp"
#include "server/ledger/ledger.hpp"
#include "server/ledger/states.hpp"

namespace residuum::server {

struct JobRecord {
  WorkUnit unit;
  Purpose purpose = Purpose::kCampaign;
  int quorum = 2;
  std::optional<Id> campaign = std::nullopt;
  std::optional<Id> first = std::nullopt;
  std::optional<Id> stop = std::nullopt;
  std::optional<Id> tests = std::nullopt;
  std::optional<Id> certifies = std::nullopt;
  std::int64_t attempt = 1;

  // The ledger's to set.
  Id id = 0;
  std::string name{};
  JobState state = JobState::kPlanned;
  std::optional<std::string> verdict = std::nullopt;
  bool takes_proof = false;

  bool is_open() const { return state == JobState::kPlanned || state == JobState::kIssued; }
  // Whether it was wanted for its own sake, and not as a test of anyone.
  bool is_research() const {
    return purpose == Purpose::kCampaign || purpose == Purpose::kSubmitted;
  }
};

// Gives it an id, and a new name unless it has one. A proof that could not be uploaded gets a
// lower power.
JobRecord plan_job(Ledger& ledger, JobRecord job);

std::optional<JobRecord> find_job(Ledger& ledger, const std::string& name);
std::optional<JobRecord> job_of_upload(Ledger& ledger, const std::filesystem::path& upload);
JobRecord job_with_id(Ledger& ledger, Id id);

std::vector<JobRecord> jobs_in_state(Ledger& ledger, JobState state);
std::vector<JobRecord> open_jobs(Ledger& ledger);
std::vector<JobRecord> issued_jobs_of_cancelled_campaigns(Ledger& ledger);
// Those of any kind that are done or disputed, and have the work's slug.
std::vector<JobRecord> finished_jobs_named_like(Ledger& ledger, const Work& work);
bool has_work_waiting(Ledger& ledger);
std::int64_t count_planned_jobs(Ledger& ledger);
std::int64_t count_open_jobs_of_no_campaign(Ledger& ledger);

void set_state(Ledger& ledger, const JobRecord& job, JobState state);
// Unless it has gone further meanwhile.
void mark_issued(Ledger& ledger, const JobRecord& job);
void waive_credit(Ledger& ledger, const JobRecord& job);

// Plans the same work anew, in place of a job that leaves the ledger in `state`.
void replace_job(Ledger& ledger, const JobRecord& job, JobState state, std::int64_t attempt);

// For an open job that BOINC has given up on: it is tried again, or else abandoned.
void record_failure(Ledger& ledger, const std::string& name);

}  // namespace residuum::server
