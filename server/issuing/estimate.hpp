// What a campaign would take, from the cost of a sample of its jobs.
#pragma once

#include "server/ledger/campaigns.hpp"

namespace residuum::server {

// `positions` are those of the campaign, in order.
void print_estimate(const Campaign& campaign, const std::vector<Bounds>& positions);

}  // namespace residuum::server
