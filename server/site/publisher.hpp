// Keeps the site's tables, which tables.sql describes, in step with the ledger.
#pragma once

#include "server/boinc/project.hpp"

namespace residuum::server {

bool has_site_tables(Project& project);
void add_site_tables(Project& project);

// Returns whether more is waiting.
bool publish_results(Project& project);

}  // namespace residuum::server
