// The finder of a released discovery gets a message, which BOINC Manager shows as a notice, and a
// badge for as long as the discovery stands.
#pragma once

#include "server/boinc/project.hpp"

namespace residuum::server {

// A repeat sends nothing twice.
void honour_finders(Project& project);

}  // namespace residuum::server
