// Tries the candidates of a range in rising order, level by level.
#pragma once

#include "client/jobs/job_kind.hpp"

namespace residuum::trial {

JobKind trial_job_kind();

}  // namespace residuum::trial
