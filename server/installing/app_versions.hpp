// Publishes a bundle as the next version of every app, unless it is the newest version already.
#pragma once

#include "server/installing/bundle.hpp"
#include "server/installing/changes.hpp"

namespace residuum::server {

void publish(Project& project, const Bundle& bundle, bool is_beta, Changes& changes);

// A sentence for each platform that lacks the newest version.
std::vector<std::string> gaps_in_platforms(Project& project);

}  // namespace residuum::server
