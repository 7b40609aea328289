// Which plans the tuner times first.
#pragma once

#include <vector>

#include "client/fft/gpu/planner.hpp"

namespace residuum::mersenne {

struct Rival : Candidate {
  // The model is of one card, and on another this plan may be far better than its estimate.
  bool defies_model = false;
};

// The likeliest of each transform; the likeliest small plan, and that which moves the fewest bytes;
// then the others.
std::vector<Rival> in_order_of_trial(std::vector<Candidate> candidates);

}  // namespace residuum::mersenne
