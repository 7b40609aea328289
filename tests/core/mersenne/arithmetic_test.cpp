#include <gmock/gmock.h>

#include "core/integer.hpp"
#include "core/mersenne/gmp_ring.hpp"
#include "core/mersenne/known_answer.hpp"
#include "core/mersenne/lengths.hpp"
#include "core/mersenne/residue.hpp"
#include "core/mersenne/words.hpp"

namespace residuum::mersenne {
namespace {

TEST(Residue, ReducesAsDivisionDoes) {
  gmp_randclass random(gmp_randinit_default);
  for (const std::uint32_t p : {3U, 61U, 127U, 4423U}) {
    const mpz_class n = modulus(p);
    const mpz_class large = random.get_z_bits(3UL * p);
    for (const mpz_class& value :
         std::vector<mpz_class>{0, -1, n, -n, n + 1, n * n, large, -large}) {
      EXPECT_EQ(reduce(value, p), mpz_class((value % n + n) % n));
    }
  }
}

TEST(Residue, FermatResidueIsAPowerOfThree) {
  for (const std::uint32_t p : {3U, 11U, 67U, 127U}) {
    const mpz_class n = modulus(p);
    const auto power = [&](const mpz_class& exponent) {
      mpz_class result;
      mpz_powm(result.get_mpz_t(), mpz_class(3).get_mpz_t(), exponent.get_mpz_t(), n.get_mpz_t());
      return result;
    };
    EXPECT_EQ(fermat_residue(power(n + 1), p), power(n - 1));
  }
}

TEST(Words, AreBalancedDigitsOfTheValue) {
  constexpr std::uint32_t kExponent = 2203;
  gmp_randclass random(gmp_randinit_default);
  const mpz_class n = modulus(kExponent);
  for (const std::size_t length : {96U, 112U, 240U}) {
    const auto first_bit = [&](std::size_t j) { return (j * kExponent + length - 1) / length; };
    for (const mpz_class& value :
         std::vector<mpz_class>{0, 1, n - 1, n / 2, random.get_z_range(n)}) {
      const std::vector<Word> words = to_words(value, kExponent, length);
      mpz_class sum;
      for (std::size_t j = 0; j < length; ++j) {
        EXPECT_LE(std::abs(words[j]), 1 << (first_bit(j + 1) - first_bit(j) - 1));
        sum += words[j] * power_of_two(first_bit(j));
      }
      EXPECT_EQ(reduce(sum, kExponent), value);
      EXPECT_EQ(from_words(words, kExponent), value);
    }
  }
}

TEST(Lengths, EveryExponentHasASafeOneAndALongerOneToMoveTo) {
  for (std::uint32_t p = 2000; p < 1'010'000'000; p += p / 200) {
    const auto safe =
        std::ranges::count_if(lengths_holding(p), [&](auto n) { return is_safe(n, p); });
    EXPECT_GE(safe, 2) << p;
  }
}

class OffByOneRing final : public GmpRing {
 public:
  using GmpRing::GmpRing;
  mpz_class read(Register source) override { return GmpRing::read(source) + 1; }
};

TEST(KnownAnswer, TellsASoundRingFromAnUnsoundOne) {
  gmp_randclass random(gmp_randinit_default);
  GmpRing sound(4423);
  OffByOneRing unsound(4423);
  EXPECT_TRUE(squares_correctly(sound, 4423, random));
  EXPECT_TRUE(multiplies_correctly(sound, 4423, random));
  EXPECT_FALSE(squares_correctly(unsound, 4423, random));
  EXPECT_FALSE(multiplies_correctly(unsound, 4423, random));
}

}  // namespace
}  // namespace residuum::mersenne
