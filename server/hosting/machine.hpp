// What a project needs of its machine, outside its own folder.
#pragma once

#include "server/installing/changes.hpp"

namespace residuum::server {

// The pristine copy that came with this program.
std::filesystem::path boinc_server_folder();

// Throws unless a project can run in that folder.
void require_fit_machine(const std::filesystem::path& folder);

// These add nothing unless this is root.
void add_users(Changes& changes);
void add_cron_job(const std::filesystem::path& folder, Changes& changes);

// Only on a terminal. Throws InputError at a no.
void ask_for_consent();

}  // namespace residuum::server
