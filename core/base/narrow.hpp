// GMP takes small numbers and counts of bits as `unsigned long`, which has 32 bits on Windows.
// There a wider argument does not compile, and must go through this or through to_mpz().
#pragma once

#include <cstdint>
#include <stdexcept>

namespace residuum {

inline std::uint32_t to_uint32(std::uint64_t value) {
  if (value > UINT32_MAX) throw std::overflow_error("a number does not fit 32 bits");
  return static_cast<std::uint32_t>(value);
}

}  // namespace residuum
