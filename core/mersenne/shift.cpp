#include "core/mersenne/shift.hpp"

#include "core/base/narrow.hpp"
#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {

Shift Shift::after(std::uint64_t squarings) const {
  if (bits == 0) return *this;
  std::uint64_t product = bits;
  for (std::uint64_t power = 2; squarings > 0; squarings /= 2, power = power * power % exponent) {
    if (squarings % 2 == 1) product = product * power % exponent;
  }
  return {to_uint32(product), exponent};
}

mpz_class Shift::applied_to(const mpz_class& value) const {
  return bits == 0 ? value : reduce(value << bits, exponent);
}

mpz_class Shift::removed_from(const mpz_class& value) const {
  return bits == 0 ? value : reduce(value << (exponent - bits), exponent);
}

}  // namespace residuum::mersenne
