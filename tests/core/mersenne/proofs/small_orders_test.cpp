#include "core/mersenne/proofs/small_orders.hpp"

#include <gmock/gmock.h>

#include "core/base/integer.hpp"
#include "core/base/primes.hpp"
#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {
namespace {

bool holds(const mpz_class& orders, const mpz_class& order) {
  return orders % order == 0;
}

TEST(SmallOrders, TheSearchFindsWhatPlainTrialFinds) {
  constexpr std::uint64_t kBound = 1 << 23;
  for (const std::uint32_t d : {3U, 11U, 20U, 29U, 67U, 105U, 364U, 1755U, 4096U, 851'749U}) {
    std::vector<std::uint64_t> plain;
    for_each_prime(3, kBound, [&](std::uint64_t prime) {
      if (prime % d == 1 && power_modulo(2, d, prime) == 1) plain.push_back(prime);
    });
    EXPECT_EQ(small_factors_of_mersenne(d, kBound), plain) << d;
  }
}

TEST(SmallOrders, ReachBeyond32BitsForTheLargestKnownPrime) {
  const mpz_class orders = small_orders({136'279'841});
  // 2^160 - 1 holds the last, in Phi_160(2).
  for (const std::uint64_t order : {2ULL, 136'279'841ULL, 23'848'973ULL, 44'479'210'368'001ULL})
    EXPECT_TRUE(holds(orders, to_mpz(order))) << order;
  EXPECT_LT(mpz_sizeinbase(orders.get_mpz_t(), 2), 1000);
}

TEST(SmallOrders, HoldEachSmallPrimeToItsFullPower) {
  // 67^2 divides 2^4422 - 1, and the square of Wieferich's 1093 divides 2^364 - 1.
  for (const std::uint32_t exponent : {4423U, 9689U, 364U * 100'003 * 3 + 1}) {
    const mpz_class orders = small_orders({exponent});
    for_each_prime(3, 1 << 22, [&](std::uint64_t prime) {
      for (mpz_class power = to_mpz(prime); Number{exponent - 1}.has_factor(power);
           power *= to_mpz(prime))
        ASSERT_TRUE(holds(orders, power)) << exponent << ' ' << power;
    });
  }
}

TEST(SmallOrders, OfALargeCofactorAreFoundByTrial) {
  const Number number{684'127, {to_mpz(23'765'203'727)}};
  const mpz_class orders = small_orders(number);
  const mpz_class group = number.cofactor() - 1;
  EXPECT_EQ(mpz_class(group % orders), 0);
  mpz_class smooth;
  mpz_primorial_ui(smooth.get_mpz_t(), 1 << 25);
  EXPECT_EQ(gcd(mpz_class(group / orders), smooth), 1);
}

}  // namespace
}  // namespace residuum::mersenne
