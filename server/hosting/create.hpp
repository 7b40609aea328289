// `residuum-admin create`: a whole BOINC project, with Residuum installed, and running.
#pragma once

#include "server/installing/install.hpp"

namespace residuum::server {

struct CreateOptions {
  std::string url;
  std::optional<std::uint16_t> listen;
  std::string name = "Residuum";
  std::string description =
      "Volunteers' computers test Mersenne numbers for primality, verify the Collatz conjecture, "
      "and search Minecraft's bedrock.";
  bool needs_no_consent = false;
  InstallOptions install;
};

// Given again, it carries on where it failed.
void create(const std::filesystem::path& folder, const CreateOptions& options);

}  // namespace residuum::server
