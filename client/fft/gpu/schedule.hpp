// The order of the tasks of one squaring in a chained launch, and what each waits for.
#pragma once

#include <cstdint>
#include <vector>

#include "client/fft/gpu/tables.hpp"

namespace residuum::mersenne {

// As in kernels/fft/chain.cl.
struct Task {
  enum class Pass : std::uint32_t { kStop, kFusedCarry, kRows, kForwardMiddle, kInverseMiddle };

  struct Wait {
    std::uint32_t counter = 0;
    std::uint32_t full = 0;
  };

  Pass pass = Pass::kStop;
  std::uint32_t index = 0;
  std::uint32_t done_counter = 0;
  std::uint32_t is_first_pass = 0;
  Wait for_early_points = {};
  Wait for_late_points = {};
};

// What is written before the last wave of a pass, in points of the butterfly that reads it.
struct EarlyPoints {
  std::uint32_t columns = 0;  // The first so many.
  std::uint32_t rows = 0;     // So many at either end.
};

struct Schedule {
  std::vector<Task> tasks;
  std::size_t counters = 0;
};

// Both are for a device that runs so many `groups` at once.
EarlyPoints early_points(const Plan& plan, std::size_t groups);
Schedule make_schedule(const Plan& plan, const RootTables& tables, std::size_t groups);

}  // namespace residuum::mersenne
