// The rings that a device offers for an exponent: the fastest plan, and then longer ones.
#pragma once

#include "client/fft/ring_choices.hpp"
#include "client/opencl/device.hpp"
#include "client/opencl/program_source.hpp"
#include "client/runtime/cache.hpp"

namespace residuum::mersenne {

struct TuningMeans {
  std::vector<Cache> caches;  // As TuningRecord takes them.
  unsigned compile_threads = 1;
};

// Throws InputError if the request names a transform or a length that cannot do the work.
RingChoices device_rings(const TransformRequest& request,
                         const std::shared_ptr<opencl::Session>& session, TuningMeans means);

// Those of the likeliest plan.
std::vector<opencl::NamedProgram> programs_for(const TransformRequest& request,
                                               const opencl::Device& device);

}  // namespace residuum::mersenne
