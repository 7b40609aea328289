// `residuum-admin doctor`: names what is unsafe or missing in a project.
#pragma once

#include "server/boinc/project.hpp"

namespace residuum::server {

// `fix` first changes those of BOINC's settings that are wrong. Returns whether the project is set
// up well, even if its work is stalled.
bool examine(const std::filesystem::path& folder, bool fix);
// For a new project. Throws MachineError if a problem remains.
void fix_quietly(const std::filesystem::path& folder);

}  // namespace residuum::server
