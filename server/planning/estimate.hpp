// What a campaign would take, from the cost of a sample of its jobs.
#pragma once

#include "server/ledger/campaigns.hpp"

namespace residuum::server {

struct Estimate {
  double jobs = 0;
  double gpu_seconds = 0;
  double cpu_seconds = 0;
  double ledger_bytes = 0;
  double proof_bytes = 0;
  double max_volunteer_bytes = 0;

  void add(const WorkUnit& unit, double count, bool has_replicas);
};

// `positions` are those of the campaign, in order.
Estimate estimate_of(const Campaign& campaign, const std::vector<Bounds>& positions,
                     bool has_replicas = true);
// For a project.
void print_estimate(const Estimate& total);

}  // namespace residuum::server
