// A Mersenne number N = 2^p - 1, with the factors of it that are already known.
#pragma once

#include <span>
#include <vector>

#include "core/base/fields.hpp"
#include "core/base/integer.hpp"

namespace residuum::mersenne {

inline constexpr std::uint32_t kMaxExponent = 1'000'000'000;

struct Number {
  std::uint32_t exponent = 0;
  std::vector<mpz_class> known_factors = {};  // In order.

  mpz_class known_part() const;
  mpz_class cofactor() const;
  // Whether it divides the cofactor.
  bool has_factor(const mpz_class& factor) const;
  // Whether it is one of the published Mersenne primes.
  bool is_known_prime() const;
  // Of a residue that is stored or hashed.
  std::size_t bytes() const { return (exponent + 7) / 8; }

  // Such as M11/23.
  std::string name() const;

  bool operator==(const Number&) const = default;
};

// Of the published Mersenne primes, in order.
std::span<const int> known_prime_exponents();

// All throw InputError.
std::uint32_t take_exponent(Fields& fields, std::uint32_t most = kMaxExponent);
std::uint32_t exponent_in(std::string_view digits);
// A list, or one string with commas.
void take_known_factors(Fields& fields, Number& number);

}  // namespace residuum::mersenne
