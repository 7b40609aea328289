// The numbers of P-1 factoring that the host works out. docs/factoring.md defines them.
#pragma once

#include <optional>
#include <vector>

#include "core/mersenne/number.hpp"

namespace residuum::mersenne {

struct StageBounds {
  std::uint64_t b1 = 0;
  std::uint64_t b2 = 0;
};

// 2pE.
mpz_class stage_one_power(std::uint32_t exponent, std::uint64_t b1);

// For `prp1`: each k below p - 1 that is the order of 2 modulo a prime of stage 2, in order.
std::vector<std::uint32_t> orders_of_two(std::uint32_t exponent, StageBounds bounds);

// Whether the product of stage 2 could truly be zero. That takes every factor of the number to be
// found at once, so for all but small numbers it tells of a cleared buffer.
constexpr bool may_vanish(std::uint32_t exponent) {
  return exponent < 50'000;
}

struct Inversion {
  mpz_class gcd;               // Of x - 1 with the cofactor.
  mpz_class with_its_inverse;  // x + 1/x, modulo the cofactor. Only if the gcd is 1.
};

// One extended gcd gives both.
Inversion invert(const mpz_class& x, const Number& number);

struct Findings {
  mpz_class gcd;  // Of the cofactor with the plain product of x^q - 1 over the primes of stage 2.
  std::optional<mpz_class> extra_factor;  // What else was found, if it is a proper factor.
};

// For the product of a pairing, whose terms cover more than their primes.
Findings findings_of(const mpz_class& product, const mpz_class& x, StageBounds bounds,
                     const Number& number);

}  // namespace residuum::mersenne
