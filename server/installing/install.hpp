// `residuum-admin install`: adds Residuum to a project, or brings it up to date.
#pragma once

#include "server/boinc/project.hpp"

namespace residuum::server {

struct InstallOptions {
  std::optional<std::filesystem::path> bundle;
  std::optional<std::filesystem::path> signatures;
  bool is_beta = false;
  bool dry_run = false;
  bool is_quiet = false;
};

void install(Project& project, const InstallOptions& options);

}  // namespace residuum::server
