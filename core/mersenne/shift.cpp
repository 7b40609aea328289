#include "core/mersenne/shift.hpp"

#include "core/base/narrow.hpp"
#include "core/base/primes.hpp"
#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {

Shift Shift::after(std::uint64_t squarings) const {
  if (bits == 0) return *this;
  return {to_uint32(bits * power_modulo(2, squarings, exponent) % exponent), exponent};
}

mpz_class Shift::applied_to(const mpz_class& value) const {
  return bits == 0 ? value : reduce(value << bits, exponent);
}

mpz_class Shift::removed_from(const mpz_class& value) const {
  return bits == 0 ? value : reduce(value << (exponent - bits), exponent);
}

}  // namespace residuum::mersenne
