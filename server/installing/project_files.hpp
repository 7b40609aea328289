// Our entries in the project's own XML files. One that is there already stays as the admin has it.
#pragma once

#include "server/installing/bundle.hpp"
#include "server/installing/changes.hpp"

namespace residuum::server {

void add_apps(Project& project, Changes& changes);
void add_plan_classes(const Project& project, const Bundle& bundle, Changes& changes);
void add_daemons(const Project& project, Changes& changes);

// The <daemon> and <task> entries, which their <output> identifies.
pugi::xml_document our_daemons();

}  // namespace residuum::server
