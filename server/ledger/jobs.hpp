// A job is a work unit that is, or is about to be, one BOINC workunit. It is written to the ledger
// first and given to BOINC afterwards, under a name that makes a repeat harmless.
#pragma once

#include <filesystem>

#include "core/work_unit.hpp"
#include "server/storage/database.hpp"

namespace residuum::server {

struct Job {
  WorkUnit unit;
  std::string purpose;
  int quorum = 2;
  std::optional<Id> campaign = std::nullopt;
  std::optional<Id> first = std::nullopt;
  std::optional<Id> stop = std::nullopt;
  std::optional<Id> tests = std::nullopt;
  std::int64_t attempt = 1;

  // The ledger's to set.
  Id id = 0;
  std::string name{};
  std::string state = "planned";
  std::optional<std::string> verdict = std::nullopt;

  bool is_open() const { return state == "planned" || state == "issued"; }
  bool takes_proof() const { return campaign && unit.work().most_proof_bytes() > 0; }
};

// Gives it an id, and a new name unless it has one.
Job plan_job(Database& ledger, Job job);

// `condition` is SQL over the table of jobs.
std::vector<Job> find_jobs(Database& ledger, const std::string& condition,
                           const Values& values = {});
std::optional<Job> find_job(Database& ledger, const std::string& name);
std::optional<Job> job_of_upload(Database& ledger, const std::filesystem::path& upload);
Job job_with_id(Database& ledger, Id id);

void set_state(Database& ledger, const Job& job, std::string_view state);

// Plans the same work anew, in place of a job that leaves the ledger in `state`.
void replace_job(Database& ledger, const Job& job, std::string_view state, std::int64_t attempt);

// For an open job that BOINC has given up on: it is tried again, or else abandoned.
void record_failure(Database& ledger, const std::string& name);

}  // namespace residuum::server
