// A residue that is held times 2^bits, which rotates it. Runs with different shifts give a
// transform different words, so no fault of the arithmetic treats them alike.
#pragma once

#include <gmpxx.h>

#include <cstdint>

namespace residuum::mersenne {

struct Shift {
  std::uint32_t bits = 0;  // Below the exponent.
  std::uint32_t exponent = 0;

  // Each squaring doubles it.
  Shift after(std::uint64_t squarings) const;

  // Both give a value in [0, 2^p - 1), unless there is no shift.
  mpz_class applied_to(const mpz_class& value) const;
  mpz_class removed_from(const mpz_class& value) const;
};

}  // namespace residuum::mersenne
