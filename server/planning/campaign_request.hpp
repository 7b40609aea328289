// A campaign as an admin asks for it, for a project or for a batch.
#pragma once

#include <filesystem>
#include <map>

#include "server/ledger/campaigns.hpp"

namespace residuum::server {

struct CampaignRequest {
  std::string name;
  std::map<std::string, std::string> fields;  // With the kind.
  std::string from;
  std::string to;
  std::string from_start;
  std::string to_start;
  std::optional<std::filesystem::path> list;
  std::optional<std::filesystem::path> exclusions;
  std::optional<double> job_seconds;
  bool may_repeat = false;
  bool dry_run = false;
};

// Both throw InputError. Jobs take `usual_seconds` unless the request says otherwise.
NewCampaign campaign_for(const CampaignRequest& request,
                         std::optional<double> usual_seconds = std::nullopt);
void check_campaign_name(const std::string& name);

}  // namespace residuum::server
