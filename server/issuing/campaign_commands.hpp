// `residuum-admin campaign ...`. The generator does what these leave in the ledger.
#pragma once

#include <map>

#include "server/boinc/project.hpp"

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

// All throw InputError.
void start_campaign(Project& project, const CampaignRequest& request);
void set_campaign_state(Project& project, const std::string& name, std::string_view state);
// Only one of which no replica was ever sent.
void delete_campaign(Project& project, const std::string& name);

}  // namespace residuum::server
