// Publishes a bundle as the next version of every app, unless it is the newest version already.
#pragma once

#include "server/installing/bundle.hpp"
#include "server/installing/changes.hpp"

namespace residuum::server {

// The bundle's files must be in the project's worker folder by the time this change is made.
void publish(Project& project, const Bundle& bundle, bool is_beta, Changes& changes);

}  // namespace residuum::server
