// Integers modulo N = 2^p - 1 on the host.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <string>

namespace residuum::mersenne {

mpz_class modulus(std::uint32_t exponent);

// Into [0, N), from any integer, by shifts and additions alone.
mpz_class reduce(mpz_class value, std::uint32_t exponent);

// The low 64 bits as 16 upper-case hex digits.
std::string res64(const mpz_class& residue);

// The Fermat residue 3^(N-1), from 3^(2^p) = 3^(N+1).
mpz_class fermat_residue(const mpz_class& last_square, std::uint32_t exponent);

}  // namespace residuum::mersenne
