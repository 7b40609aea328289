// `residuum-admin report`: the page of the campaigns' progress, which is static.
#pragma once

#include "server/boinc/project.hpp"

namespace residuum::server {

void write_report(Project& project, const std::optional<std::filesystem::path>& file);

}  // namespace residuum::server
