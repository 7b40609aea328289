// Chooses the transform and the lengths for an exponent.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "client/job.hpp"
#include "core/mersenne/ring.hpp"

namespace residuum::mersenne {

struct RingChoices {
  std::string device;
  // The first is the one to use. Each of the others is for when the one before rounds too coarsely.
  std::vector<std::function<std::unique_ptr<Ring>()>> makers;
};

// Throws InputError if the settings name a transform or a length that cannot do the work.
RingChoices rings_for(std::uint32_t exponent, const JobSettings& settings);

}  // namespace residuum::mersenne
