// The Ring of the irrational-base weighted transform in FP64, on an OpenCL device.
#pragma once

#include <memory>

#include "client/mersenne/plan.hpp"
#include "client/opencl/device.hpp"
#include "core/mersenne/ring.hpp"

namespace residuum::mersenne {

// Whether a run of squarings takes one launch for each pass, which works everywhere, or one in all.
enum class Launches { kSeparate, kChained };

std::unique_ptr<Ring> make_fp64_ring(std::shared_ptr<opencl::Session> session, const Plan& plan,
                                     Launches launches, std::uint32_t exponent);

}  // namespace residuum::mersenne
