// The command line of `residuum`.
#pragma once

namespace residuum {

// Returns the exit code.
int run_worker(int count, char** given);

}  // namespace residuum
