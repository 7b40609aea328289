// `residuum kernels`: prints the source and the options that a named GPU would be given.
#pragma once

#include <string>
#include <vector>

#include "client/jobs/device_choice.hpp"
#include "client/jobs/job_kind.hpp"

namespace residuum {

struct KernelsOptions {
  std::string gpu;
  std::vector<Fields> works;  // One that has only its kind stands for what `bench` times.
  TrialSizes sizes;
  ComputeOptions compute;
};

std::vector<std::string> gpu_names();

void print_kernels(const KernelsOptions& options);

}  // namespace residuum
