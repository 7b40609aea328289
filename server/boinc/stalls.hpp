// Why work is not getting done, though nothing has failed.
#pragma once

#include "server/boinc/project.hpp"

namespace residuum::server {

// A sentence for each reason. None while no work is waiting.
std::vector<std::string> stalls_of(Project& project);

}  // namespace residuum::server
