// A Mersenne campaign ranges over exponents, and has one work unit for each prime.
#pragma once

#include "core/work/search_space.hpp"

namespace residuum::mersenne {

std::unique_ptr<SearchSpace> exponent_space(const Fields& shared);

// Unless the fields name a proof power, each test of the campaign gets one that suits its exponent.
Fields with_proofs(const Fields& fields);
// A campaign that factors first starts with trial, unless its `bits_to` is 0.
Fields with_trial_first(const Fields& fields);

}  // namespace residuum::mersenne
