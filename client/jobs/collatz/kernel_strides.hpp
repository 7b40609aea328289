// What the kernels of ranges and of sweeps share: kernels/jobs/collatz/strides.cl, and its table.
#pragma once

#include <cstdint>
#include <vector>

#include "client/opencl/device_profile.hpp"
#include "client/opencl/program_source.hpp"

namespace residuum::collatz {

// The start of a program whose strides have so many steps, and whose long paths are known to
// outlast so many.
opencl::ProgramSource source_with_strides(const opencl::DeviceProfile& device,
                                          std::size_t group_size, unsigned steps,
                                          unsigned known_strides);

// For each value of the low `steps` bits. strides.cl explains the entries.
std::vector<std::uint32_t> stride_table(unsigned steps);

}  // namespace residuum::collatz
