// What the FP64 kernels need from the host: their source for a plan, roots of unity, and weights.
// Every value is computed in extended precision and rounded once.
#pragma once

#include <complex>
#include <cstdint>
#include <vector>

#include "client/mersenne/plan.hpp"
#include "client/opencl/program.hpp"

namespace residuum::mersenne {

// Depends on the length alone, so exponents of one length share a compiled program.
struct Transform {
  opencl::ProgramSource source;
  std::vector<std::complex<double>> roots;
};

Transform make_transform(const Plan& plan);

// One entry for each row of the matrix, then one for each word of a row.
struct Weights {
  struct Factor {
    double forward;
    double inverse;
  };

  std::vector<Factor> factors;
  std::vector<std::uint32_t> phases;
};

Weights make_weights(const Plan& plan, std::uint32_t exponent);

}  // namespace residuum::mersenne
