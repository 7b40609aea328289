// Lists the ways in which a device can run a transform, with a guess at the time that each takes.
#pragma once

#include <vector>

#include "client/fft/gpu/plan.hpp"
#include "client/opencl/device_profile.hpp"

namespace residuum::mersenne {

struct Candidate {
  Plan plan;
  // For a squaring, were each unit of the device as strong as an H100's, FP64 apart.
  double estimated_seconds = 0;
};

// The likeliest first, with the best of every size class among them. Empty if the length cannot be
// laid out within the device's limits.
std::vector<Candidate> candidates_for(const Transform& transform, std::size_t words,
                                      const opencl::DeviceProfile& device);

}  // namespace residuum::mersenne
