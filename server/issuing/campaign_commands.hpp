// `residuum-admin campaign ...`. The generator does what these leave in the ledger.
#pragma once

#include "server/boinc/project.hpp"
#include "server/planning/campaign_request.hpp"

namespace residuum::server {

// All throw InputError.
void start_campaign(Project& project, const CampaignRequest& request);
void set_campaign_state(Project& project, const std::string& name, std::string_view state);
// Only one of which no replica was ever sent.
void delete_campaign(Project& project, const std::string& name);

}  // namespace residuum::server
