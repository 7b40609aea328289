// Assembles the kernels for a plan. They do not depend on the exponent, so exponents of one length
// share a compiled program.
#pragma once

#include "client/fft/gpu/tables.hpp"
#include "client/opencl/device_profile.hpp"
#include "client/opencl/program_source.hpp"

namespace residuum::mersenne {

struct KernelSources {
  opencl::ProgramSource passes;  // Each as a kernel, and as a function for those below.
  bool is_chained = false;

  // All that a PRP test needs.
  opencl::ProgramSource main() const;
  // These three are for chained plans, and are compiled only when first needed.
  opencl::ProgramSource shifted_chain() const;
  opencl::ProgramSource tripling_chain() const;
  opencl::ProgramSource command_batch() const;
};

KernelSources kernel_sources(const Plan& plan, const RootTables& tables,
                             const opencl::DeviceProfile& device);

}  // namespace residuum::mersenne
