// The tables that the kernels read: roots of unity, pairs of mirror rows, and weights.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "client/fft/gpu/plan.hpp"

namespace residuum::mersenne {

// Where a stage finds its twiddle factors, or -1.
struct StageRoots {
  std::int64_t twiddles = -1;
  std::int64_t twists = -1;
};

// These depend on the plan alone.
struct RootTables {
  std::vector<std::uint64_t> limbs;
  std::vector<std::array<std::uint32_t, 2>> pairs;

  std::vector<StageRoots> columns;
  std::vector<StageRoots> rows;
  std::size_t middle_start = 0;
  std::size_t pairs_start = 0;
  std::size_t inverses_start = 0;  // 0 where conjugates serve.
};

RootTables make_root_tables(const Plan& plan);

// In the order that kernels/fft/digits.cl gives.
struct Weights {
  std::vector<std::uint32_t> factors;
  std::vector<std::uint32_t> phases;
};

Weights make_weights(const Plan& plan, std::uint32_t exponent);

}  // namespace residuum::mersenne
