// Pietrzak's proof that B = 3^(2^p), in the form that GIMPS uses. docs/proofs.md explains it.
#pragma once

#include <vector>

#include "core/digest.hpp"
#include "core/mersenne/number.hpp"

namespace residuum::mersenne {

// Of those that we make. Other programs' may have more.
inline constexpr unsigned kMaxProofPower = 13;
// Of each challenge in those that we make. Other programs' may have fewer.
inline constexpr unsigned kHashBits = 64;

struct Proof {
  Number number;
  mpz_class last_square;
  std::vector<mpz_class> middles = {};
  unsigned hash_bits = kHashBits;

  unsigned power() const { return static_cast<unsigned>(middles.size()); }
};

// The squarings that the claim spans after so many halvings.
constexpr std::uint32_t span_of(std::uint32_t exponent, unsigned level) {
  return ((exponent - 1) >> level) + 1;
}

// The iterations whose residues make the middle of a level, in order. Levels count from 1.
std::vector<std::uint32_t> points_of(std::uint32_t exponent, unsigned level);

// The most, up to `wanted`, at which no two points coincide.
unsigned usable_power(std::uint32_t exponent, unsigned wanted);

// Each is a hash of all that the prover has said before it.
class Challenges {
 public:
  // Before any middle.
  explicit Challenges(const Proof& proof);

  void add(const mpz_class& middle);
  const std::vector<mpz_class>& all() const { return all_; }

 private:
  Number number_;
  unsigned bits_;
  Digest hash_;
  std::vector<mpz_class> all_;
};

// The product of the small primes, with their powers, that could be the order of a root of unity
// modulo a prime cofactor.
mpz_class small_orders(const Number& number);

std::size_t most_file_bytes(const Number& number, unsigned power);
// At the fullest: all residues, the middles, and the file.
std::uint64_t proof_disk_bytes(const Number& number, unsigned power);

}  // namespace residuum::mersenne
