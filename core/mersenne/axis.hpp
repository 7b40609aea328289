// A Mersenne campaign ranges over exponents, and has one work unit for each prime.
#pragma once

#include "core/kind.hpp"

namespace residuum::mersenne {

std::unique_ptr<Axis> exponent_axis(const Json& fields);

}  // namespace residuum::mersenne
