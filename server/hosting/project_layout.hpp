// The files of a new project: a copy of BOINC's server, with this project's settings and keys.
#pragma once

#include "server/hosting/address.hpp"
#include "server/installing/changes.hpp"

namespace residuum::server {

struct NewProject {
  std::filesystem::path folder;
  Address address;
  std::string name;
  std::string description;
  std::filesystem::path boinc_server;
};

// Adds only what is missing, so that the admin's edits stay. The changes are the owner's to make.
void lay_out(const NewProject& project, Changes& changes);

// Readies a copy of a project for its move to `target`, where it may run beside the original.
void relocate(const std::filesystem::path& copy, const std::filesystem::path& target);

}  // namespace residuum::server
