// Our pages in the project's web site, their tables, and the buttons that lead there.
#pragma once

#include "server/installing/changes.hpp"

namespace residuum::server {

// Throws InputError if the site would show everyone the answers in tasks' logs.
void add_site(Project& project, Changes& changes);
bool hides_answers(const Project& project);

}  // namespace residuum::server
