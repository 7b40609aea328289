// `residuum gimps`: works through worktodo.txt, on one device or on several.
#pragma once

#include "client/frontends/gimps/options.hpp"

namespace residuum {

// Returns the exit code.
int run_gimps(const GimpsOptions& options, const JobMaker& new_job = make_job);

}  // namespace residuum
