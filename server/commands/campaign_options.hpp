// The options that `campaign start` and `batch plan` share.
#pragma once

#include <CLI/CLI.hpp>

#include "server/planning/campaign_request.hpp"

namespace residuum::server {

// From KIND on.
void add_campaign_options(CLI::App& command, CampaignRequest& request);

}  // namespace residuum::server
