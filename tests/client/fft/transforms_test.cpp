#include "client/fft/transforms.hpp"

#include <gmock/gmock.h>

#include "client/fft/gaussian_field.hpp"
#include "client/fft/words.hpp"
#include "core/base/integer.hpp"
#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {
namespace {

TEST(Words, AreBalancedDigitsOfTheValue) {
  constexpr std::uint32_t kExponent = 2203;
  gmp_randclass random(gmp_randinit_default);
  const mpz_class n = modulus(kExponent);
  for (const std::size_t length : {96U, 112U, 240U}) {
    const auto first_bit = [&](std::size_t j) { return (j * kExponent + length - 1) / length; };
    for (const mpz_class& value :
         std::vector<mpz_class>{0, 1, n - 1, n / 2, random.get_z_range(n)}) {
      std::vector<Word> words(length);
      to_words(words, value, kExponent);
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

TEST(Words, WideOnesComeBackWhole) {
  constexpr std::uint32_t kExponent = 2801;
  const mpz_class value = gmp_randclass(gmp_randinit_default).get_z_bits(kExponent);
  std::vector<WideWord> words(64);
  to_words(words, value, kExponent);
  EXPECT_THAT(words,
              testing::Each(testing::AllOf(testing::Ge(-(1LL << 43)), testing::Le(1LL << 43))));
  EXPECT_EQ(from_words(words, kExponent), value);
}

TEST(Transforms, EveryExponentUpToTheLimitHasASafeLength) {
  for (const Transform& transform : transforms()) {
    const bool is_for_all = transform.needs_fp64() || transform.use == Use::kLastResort;
    const std::uint32_t largest =
        is_for_all ? 1'010'000'000 : transform.largest_exponents.rbegin()->second;
    for (std::uint32_t p = 500; p <= largest; p += p / 200) {
      const auto safe = std::ranges::count_if(transform.lengths_holding(p),
                                              [&](auto n) { return transform.is_safe(n, p); });
      // One to move on to, where rounding may call for it.
      ASSERT_GE(safe, transform.needs_fp64() ? 2 : 1) << transform.name << " " << p;
    }
  }
}

TEST(Transforms, WorkWithoutACheckOfItsOwnGetsAMarginInExactOnes) {
  constexpr std::size_t kLength = 1 << 16;
  for (const Transform& transform : transforms()) {
    const double margin = transform.largest_exponents.at(kLength) -
                          transform.largest_exponent(kLength, kTrustworthyRoundoff);
    EXPECT_NEAR(margin / kLength, transform.name.starts_with("fp") ? 0 : 0.116, 0.001);
  }
}

TEST(Transforms, DefaultOnesPadLongExponentsLittle) {
  for (const Transform& transform : transforms()) {
    if (transform.use == Use::kNever) continue;
    const auto& limits = transform.largest_exponents;
    for (auto entry = limits.upper_bound(1 << 16); entry != limits.end(); ++entry) {
      EXPECT_LE(entry->first * 6, std::prev(entry)->first * 7) << transform.name;
    }
  }
}

TEST(Transforms, EveryLengthHasItsPrimes) {
  for (const char* name : {"fp32+p28", "fp32+2p28"}) {
    const Transform& transform = transform_named(name);
    for (const auto& entry : transform.largest_exponents)
      EXPECT_NO_THROW(transform.numbers.constants_for(entry.first)) << name << " " << entry.first;
    EXPECT_THROW(transform.numbers.constants_for(14 << 20), std::invalid_argument);
  }
}

TEST(GaussianField, RootsHaveTheirOrderAndTheQuarterTurnIsMinusI) {
  // Roots of odd order are real modulo the first two, and have norm 1 modulo the third.
  for (const auto& [modulus, order] : {std::pair{(1ULL << 31) - 1, 63ULL << 27},
                                       {(1ULL << 61) - 1, 63ULL << 27},
                                       {839ULL, 840ULL}}) {
    const GaussianField field(modulus, order);
    const GaussianField::Element one{1, 0};
    const auto root = field.root(1, order);
    EXPECT_EQ(field.power(root, order), one);
    for (const unsigned prime : {2U, 3U, 5U, 7U})
      EXPECT_TRUE(order % prime != 0 || field.power(root, order / prime) != one) << prime;
    EXPECT_EQ(field.root(1, 4), (GaussianField::Element{0, field.prime() - 1}));
    EXPECT_EQ(field.times(field.reciprocal(-21), {field.prime() - 21, 0}), one);
  }
}

}  // namespace
}  // namespace residuum::mersenne
