// The command line of `residuum-admin batch`.
#pragma once

#include <CLI/CLI.hpp>

namespace residuum::server {

// A command leaves its exit code in `status`.
void add_batch_commands(CLI::App& app, int& status);

}  // namespace residuum::server
