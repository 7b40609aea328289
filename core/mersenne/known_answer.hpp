// A test of a Ring at the very exponent and length that a job will use. It costs the host no
// large multiplication, so it is short at any size.
#pragma once

#include <cstdint>

#include "core/mersenne/ring.hpp"

namespace residuum::mersenne {

// Both overwrite registers 0 and 1.
bool squares_correctly(Ring& ring, std::uint32_t exponent, gmp_randclass& random);
bool multiplies_correctly(Ring& ring, std::uint32_t exponent, gmp_randclass& random);

}  // namespace residuum::mersenne
