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

struct RootEntry {
  std::uint64_t k = 0;  // It is root k of order `points`.
  bool is_twist = false;
  // It is also multiplied by the weight of this row's first word, or divided if this is negative.
  std::int32_t row = 0;
};

// These depend on the plan alone.
struct RootTables {
  std::vector<RootEntry> entries;
  std::vector<std::array<std::uint32_t, 2>> pairs;

  std::vector<StageRoots> columns;
  std::vector<StageRoots> rows;
  std::size_t column_inverses = 0;  // How far they lie behind the columns' twiddle factors.
  std::size_t middle_start = 0;
  std::size_t pairs_start = 0;
  std::size_t fused_middle_start = 0;
  std::size_t inverses_start = 0;  // 0 where conjugates serve.
};

RootTables make_root_tables(const Plan& plan);
std::vector<std::uint64_t> limbs_of_roots(const Plan& plan, const RootTables& tables,
                                          std::uint32_t exponent);

// In the order that kernels/fft/digits.cl gives.
struct Weights {
  std::vector<std::uint32_t> factors;
  std::vector<std::uint32_t> phases;
};

Weights make_weights(const Plan& plan, std::uint32_t exponent);

}  // namespace residuum::mersenne
