// The command line of a BOINC task. It has no command, and its options come from the client, the
// plan class and the volunteer's app_config.xml, one after another.
#pragma once

#include <CLI/CLI.hpp>
#include <span>

namespace residuum {

// Returns only if the words are not those of a task. `commands` is the ordinary command line.
void run_if_boinc_task(const CLI::App& commands, std::span<char*> words);

}  // namespace residuum
