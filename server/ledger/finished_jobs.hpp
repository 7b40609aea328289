// The jobs that have ended with an outcome, for exports and reports.
#pragma once

#include <functional>
#include "server/ledger/jobs.hpp"

namespace residuum::server {

struct FinishedJob {
  std::string name;
  Purpose purpose = Purpose::kCampaign;
  std::string campaign;
  JobState state = JobState::kDone;
  std::int64_t finished_at = 0;
  std::optional<Id> finder;
  std::optional<Id> confirmer;
  Fields work;
  Fields outcome;
  Basis basis = Basis::kAgreed;
  std::vector<mpz_class> extra_factors;
  std::optional<Fields> proof;  // What its result said of one that has passed.
  bool is_released = false;     // As a confirmed discovery.
  std::int64_t shift = 0;       // Its finder's.
};

// In the order in which they were planned.
void each_finished_job(Ledger& ledger, const std::function<void(const FinishedJob&)>& visit);
// Only the research that still stands, and without the outcomes' slices, which are long.
void each_standing_result(Ledger& ledger, const std::function<void(const FinishedJob&)>& visit);

struct Throughput {
  double credit = 0;
  double jobs = 0;
};

// From `first` up to, not including, `stop`.
Throughput throughput_between(Ledger& ledger, std::int64_t first, std::int64_t stop);
// By the start of each hour in which the campaign finished a job.
std::map<std::int64_t, Throughput> hourly_throughput(Ledger& ledger, Id campaign);

}  // namespace residuum::server
