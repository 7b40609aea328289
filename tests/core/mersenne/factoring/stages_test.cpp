// The CPU's part of P-1, against its definitions.
#include <gmock/gmock.h>

#include <set>

#include "core/base/integer.hpp"
#include "core/base/primes.hpp"
#include "core/mersenne/factoring/bounds.hpp"
#include "core/mersenne/factoring/gcds.hpp"
#include "core/mersenne/factoring/pairing.hpp"
#include "core/mersenne/factoring/splitting.hpp"
#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {
namespace {

std::set<std::uint64_t> primes_of(StageBounds bounds) {
  std::set<std::uint64_t> primes;
  mpz_class prime = to_mpz(bounds.b1);
  while (mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t()), prime <= to_mpz(bounds.b2))
    primes.insert(prime.get_ui());
  return primes;
}

TEST(Factoring, StageOneRaisesToTheLeastCommonMultiple) {
  mpz_class multiple = 1;
  for (unsigned b1 = 2; b1 < 300; ++b1) {
    multiple = lcm(multiple, mpz_class(b1));
    ASSERT_EQ(stage_one_power(127, b1), 2 * 127 * multiple) << b1;
  }
}

TEST(Factoring, OrdersAreThoseFoundByDoubling) {
  constexpr StageBounds kBounds{30, 6000};
  std::set<std::uint32_t> expected;
  for (const std::uint64_t prime : primes_of(kBounds)) {
    std::uint32_t order = 1;
    for (std::uint64_t power = 2; power != 1; power = power * 2 % prime) ++order;
    if (order < 1276) expected.insert(order);
  }
  EXPECT_THAT(orders_of_two(1277, kBounds), testing::ElementsAreArray(expected));
}

TEST(Pairing, CoversEveryPrimeAndWastesNoTerm) {
  for (const StageBounds bounds :
       {StageBounds{2, 2}, {2, 3}, {2, 2309}, {11, 2311}, {1000, 400'009}}) {
    const std::set<std::uint64_t> primes = primes_of(bounds);
    std::set<std::uint64_t> left = primes;
    const Pairing pairing = pair_primes(bounds);
    for (const Baby& baby : pairing.babies) {
      EXPECT_TRUE(std::ranges::is_sorted(baby.giants));
      for (const std::uint64_t giant : baby.giants) {
        const std::uint64_t above = giant * kGiantStep + baby.offset;
        const std::uint64_t below = giant * kGiantStep - baby.offset;
        left.erase(above);
        left.erase(below);
        EXPECT_GE(primes.count(above) + primes.count(below), baby.offset > kGiantStep ? 2 : 1);
      }
    }
    EXPECT_THAT(left, testing::IsEmpty()) << bounds.b2;
    EXPECT_EQ(pairing.primes, primes.size());
  }
}

// They are all that the device has to do during the gcd of stage 1.
TEST(Pairing, HalfOfTheTermsNeedNoInverse) {
  const Pairing pairing = pair_primes(best_bounds(Method::kPm1, {136'279'841}));
  std::uint64_t squares = 0;
  for (const Baby& baby : pairing.babies)
    squares += baby.series == Series::kSquares ? baby.giants.size() : 0;
  EXPECT_GT(2 * squares, pairing.terms);
}

// 2^29 - 1 is 233 * 1103 * 2089. Modulo those, this x has the orders 29, 19 and 9.
TEST(Factoring, FindingsKeepWhatLiesBeyondTheBoundsApart) {
  const mpz_class x = 23'648'337;
  const auto findings = [&](const mpz_class& product, StageBounds bounds) {
    const Findings found = findings_of_pairing(product, x, bounds, {29}).value();
    return std::pair(found.gcd.get_ui(), found.extra_factor.value_or(0).get_ui());
  };
  using testing::Pair;
  EXPECT_THAT(findings(5, {2, 29}), Pair(1, 0));
  EXPECT_THAT(findings(233 * 1103, {18, 29}), Pair(233 * 1103, 0));
  EXPECT_THAT(findings(233 * 1103, {19, 29}), Pair(233, 1103));
  EXPECT_THAT(findings(233 * 1103, {18, 28}), Pair(1103, 233));
  EXPECT_THAT(findings(2089, {2, 29}), Pair(1, 2089));
  EXPECT_THAT(findings(0, {2, 29}), Pair(233 * 1103, 2089));
  EXPECT_THAT(findings(0, {2, 18}), Pair(1, 0));
}

// With so high a bound, every prime of each of these numbers would be found at once.
TEST(Factoring, ANumberThatIsFoundWholeIsSplitIntoItsPrimes) {
  for (const std::uint32_t exponent : {11U, 23U, 29U, 37U, 41U, 43U, 47U, 53U, 67U}) {
    mpz_class product = 1;
    for (const mpz_class& factor : split(modulus(exponent), exponent, 200'000)) {
      EXPECT_NE(mpz_probab_prime_p(factor.get_mpz_t(), 30), 0) << exponent;
      product *= factor;
    }
    EXPECT_EQ(product, modulus(exponent));
  }
  EXPECT_THAT(findings_in(0, 10, {7}).value().factors, testing::IsEmpty());
  EXPECT_THAT(findings_in(0, 10, {11, {23}}).value().factors, testing::IsEmpty());
  EXPECT_THAT(split(modulus(67), 67, 10), testing::ElementsAre(modulus(67)));
}

// That the chance is the share of k, in a band of sizes, which really are smooth enough.
TEST(Factoring, TheChanceOfAFactorFitsACount) {
  constexpr StageBounds kBounds{1000, 30'000};
  constexpr std::uint64_t kFirst = std::uint64_t{1} << 30;
  constexpr int kCount = 20'000;
  std::vector<std::uint64_t> small;
  for_each_prime(2, kBounds.b1, [&](std::uint64_t prime) { small.push_back(prime); });
  int smooth = 0;
  for (std::uint64_t k = kFirst; k < kFirst + kCount; ++k) {
    std::uint64_t rest = k;
    for (const std::uint64_t prime : small) {
      while (rest % prime == 0) rest /= prime;
    }
    smooth += rest <= kBounds.b2 ? 1 : 0;
  }
  // 2p has 18 bits, so these k give factors of 48.
  const auto expected_factors = [&](double bits) {
    return -std::log1p(-chance_of_factor({131'071, bits}, kBounds));
  };
  const double modelled = 48 * (expected_factors(47.5) - expected_factors(48.5));
  EXPECT_NEAR(modelled / smooth * kCount, 1, 0.25);
}

TEST(Factoring, ChosenBoundsPayAndRespectThoseGiven) {
  const Prospect prospect{136'279'841};
  const StageBounds best = best_bounds(Method::kPm1, prospect);
  EXPECT_GT(chance_of_factor(prospect, best) * prospect.exponent,
            stage_one_cost(prospect.exponent, best.b1) + stage_two_cost(Method::kPm1, best));
  EXPECT_EQ(best_bounds(Method::kPm1, prospect, {12'345, 0}).b1, 12'345);
  EXPECT_LE(best_bounds(Method::kPm1, prospect, {0, 5}).b1, 5);
  EXPECT_GE(best_bounds(Method::kPrp1, prospect, {kMaxStageBound, 0}).b2, kMaxStageBound);
}

}  // namespace
}  // namespace residuum::mersenne
