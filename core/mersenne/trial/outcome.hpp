// The cheap checks of trial factoring, and what its witnesses show.
#pragma once

#include "core/mersenne/trial/tally.hpp"
#include "core/mersenne/trial/work.hpp"

namespace residuum::trial {

OutcomePtr outcome_of(TrialWork work, Tally tally);

}  // namespace residuum::trial
