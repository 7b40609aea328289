// The size of a work unit, and what it takes to run.
#pragma once

#include <string_view>

namespace residuum {

// How much there is to do, in the unit that a person would count.
struct Extent {
  double amount = 0;
  std::string_view unit;
};

// What one run takes. The GPU is an H100, and the CPU is one core with AVX2.
struct Cost {
  double gpu_seconds = 0;
  double cpu_seconds = 0;
  double plain_seconds = 0;  // With the plain reference. Credit follows it, so it must not change.
  double memory_bytes = 0;
  double disk_bytes = 0;
};

}  // namespace residuum
