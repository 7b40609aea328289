// Chooses among GMP, the CPU's FFT and the kernels.
#pragma once

#include "client/fft/ring_choices.hpp"
#include "client/jobs/settings.hpp"
#include "client/opencl/program_source.hpp"

namespace residuum::mersenne {

// Throws InputError if the settings name a transform or a length that cannot do the work.
RingChoices rings_for(std::uint32_t exponent, double max_roundoff, const JobSettings& settings);

// What ring 0 would compile on that device, before any tuning. The settings' session is ignored.
std::vector<opencl::NamedProgram> ring_programs(std::uint32_t exponent, double max_roundoff,
                                                const JobSettings& settings,
                                                const opencl::Device& device);

}  // namespace residuum::mersenne
