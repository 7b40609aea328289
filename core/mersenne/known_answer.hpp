// A test of a Ring at the very exponent and length that a job will use. It costs the CPU no
// large multiplication, so it is short at any size.
#pragma once

#include <array>
#include <cstdint>

#include "core/mersenne/ring.hpp"

namespace residuum::mersenne {

inline constexpr Register kRandomResidue{0};

// Each overwrites registers 0 and 1, and leaves a random residue in the first.
bool squares_correctly(Ring& ring, std::uint32_t exponent, gmp_randclass& random);
bool multiplies_correctly(Ring& ring, std::uint32_t exponent, gmp_randclass& random);
// A run of squarings may take other kernels than a single one.
bool squares_alike_in_a_run(Ring& ring, std::uint32_t exponent, gmp_randclass& random);
// So may a shift, which only the Lucas-Lehmer test has.
bool squares_alike_with_a_shift(Ring& ring, std::uint32_t exponent, gmp_randclass& random);

// Only jobs with long runs of multiplications need this one. It starts from register 0, overwrites
// 1 and 2, and leaves the ring launching them together if that gives the same.
bool multiplies_alike_together(Ring& ring);

using KnownAnswerTest = bool (*)(Ring&, std::uint32_t, gmp_randclass&);
inline constexpr std::array<KnownAnswerTest, 3> kKnownAnswerTests = {
    squares_correctly, multiplies_correctly, squares_alike_in_a_run};

}  // namespace residuum::mersenne
