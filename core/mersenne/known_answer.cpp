// The product of two numbers of under p/2 bits needs no reduction, so its remainder by a prime is
// known in advance. Shifting the factors spreads that product over the wrap-around.
#include "core/mersenne/known_answer.hpp"

#include "core/base/integer.hpp"
#include "core/base/narrow.hpp"
#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {
namespace {

constexpr Register kFirst{0};
constexpr Register kSecond{1};
constexpr Register kThird{2};

mpz_class small_remainder(const mpz_class& value) {
  const mpz_class largest_64_bit_prime = to_mpz(0xFFFF'FFFF'FFFF'FFC5);
  mpz_class remainder;
  mpz_fdiv_r(remainder.get_mpz_t(), value.get_mpz_t(), largest_64_bit_prime.get_mpz_t());
  return remainder;
}

Shift any_shift(std::uint32_t exponent, gmp_randclass& random) {
  return {to_uint32(low_64_bits(random.get_z_range(exponent))), exponent};
}

struct Factor {
  mpz_class remainder;
  Shift shift;
};

Factor load_factor(Ring& ring, Register target, std::uint32_t exponent, gmp_randclass& random) {
  const mpz_class value = random.get_z_bits(exponent / 2 - 1);
  const Shift shift = any_shift(exponent, random);
  ring.load(target, shift.applied_to(value));
  return {small_remainder(value), shift};
}

bool is_product(const mpz_class& answer, const Factor& a, const Factor& b, int multiplier,
                std::uint32_t exponent) {
  const Shift both{to_uint32((std::uint64_t{a.shift.bits} + b.shift.bits) % exponent), exponent};
  return small_remainder(both.removed_from(answer)) ==
         small_remainder(a.remainder * b.remainder * multiplier);
}

}  // namespace

bool squares_correctly(Ring& ring, std::uint32_t exponent, gmp_randclass& random) {
  constexpr Affine kThen{.multiplier = 3, .addend = -2};
  const Factor factor = load_factor(ring, kFirst, exponent, random);
  ring.square(kFirst, 1, kThen);
  const mpz_class answer = reduce(ring.read(kFirst) - kThen.addend, exponent);
  return is_product(answer, factor, factor, kThen.multiplier, exponent);
}

bool multiplies_correctly(Ring& ring, std::uint32_t exponent, gmp_randclass& random) {
  const Factor a = load_factor(ring, kFirst, exponent, random);
  const Factor b = load_factor(ring, kSecond, exponent, random);
  ring.multiply(kFirst, kSecond);
  const mpz_class answer = ring.read(kFirst);
  if (!is_product(answer, a, b, 1, exponent)) return false;
  // A comparison that always said yes would blind the Gerbicz check.
  if (ring.equal(kFirst, kSecond) != (answer == ring.read(kSecond))) return false;
  ring.copy(kSecond, kFirst);
  return ring.equal(kFirst, kSecond);
}

bool squares_alike_in_a_run(Ring& ring, std::uint32_t exponent, gmp_randclass& random) {
  constexpr Affine kThen{.addend = -2};
  constexpr int kSquarings = 3;
  // GMP takes seconds for these at the largest sizes, and has only one way to square.
  if (ring.info().length == 0) return true;
  ring.load(kFirst, random.get_z_bits(exponent));
  ring.copy(kSecond, kFirst);
  ring.square(kFirst, kSquarings, kThen);
  for (int i = 0; i < kSquarings; ++i) ring.square(kSecond, 1, kThen);
  return ring.equal(kFirst, kSecond);
}

bool squares_alike_with_a_shift(Ring& ring, std::uint32_t exponent, gmp_randclass& random) {
  constexpr int kSquarings = 8;
  if (ring.info().length == 0) return true;
  const mpz_class value = random.get_z_bits(exponent);
  const Shift shift = any_shift(exponent, random);
  ring.load(kFirst, value);
  ring.load(kSecond, shift.applied_to(value));
  ring.square(kFirst, kSquarings, {.addend = -2});
  ring.square(kSecond, kSquarings, {.addend = -2, .shift = shift});
  return shift.after(kSquarings).applied_to(ring.read(kFirst)) == ring.read(kSecond);
}

bool multiplies_alike_together(Ring& ring) {
  if (ring.info().length == 0) return true;
  for (const Register target : {kSecond, kThird}) {
    ring.launch_together(target == kThird);
    ring.copy(target, kFirst);
    ring.multiply(target, kFirst);
    ring.subtract(target, target, kFirst);
    ring.multiply(target, kFirst);
  }
  const bool agrees = ring.equal(kSecond, kThird);
  ring.launch_together(agrees);
  return agrees;
}

}  // namespace residuum::mersenne
