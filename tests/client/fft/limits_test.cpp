#include "client/fft/limits.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "core/base/errors.hpp"
#include "core/mersenne/gmp_ring.hpp"
#include "tests/support/faulty_ring.hpp"

namespace residuum::mersenne {
namespace {

constexpr std::size_t kWords = 64;

class RoundingRing final : public GmpRing {
 public:
  RoundingRing(std::uint32_t exponent, double roundoff) : GmpRing(exponent), roundoff_(roundoff) {}

  RingInfo info() const override { return {"made-up", kWords, false, 0.4}; }
  double take_roundoff() override { return roundoff_; }
  void square(Register /*target*/, std::uint64_t /*times*/, Affine /*then*/) override {}

 private:
  double roundoff_;
};

// Round-off is 0.1 at the given exponent, and doubles with each half bit more.
std::uint32_t limit_around(double centre, std::uint32_t guess) {
  return measure_limit(
      [&](std::uint32_t exponent) {
        const double roundoff = 0.1 * std::pow(4, (exponent - centre) / kWords);
        return std::make_unique<RoundingRing>(exponent, std::min(roundoff, 0.5));
      },
      guess);
}

TEST(Limits, AreTheSameFromAboveAndBelowEvenWherePrimesAreFarApart) {
  // There is no prime between 1327 and 1361.
  for (std::uint32_t centre = 1250; centre < 1350; centre += 3) {
    const std::uint32_t limit = limit_around(centre, centre - 200);
    EXPECT_EQ(limit_around(centre, centre + 150), limit);
    // A whole test sees round-off about twice that of a sample, so half a bit is left.
    EXPECT_LE(limit, centre + kWords * 3 / 4);
    EXPECT_GE(limit + 34, centre + kWords / 4);
  }
}

TEST(Limits, KeepAMarginInHand) {
  const auto make_ring = [](std::uint32_t exponent) {
    return std::make_unique<RoundingRing>(exponent,
                                          0.1 * std::pow(4, (exponent - 1100.0) / kWords));
  };
  EXPECT_NEAR(measure_limit(make_ring, 1100) - measure_limit(make_ring, 1100, 1), kWords, 10);
}

TEST(Limits, RoundoffThatNeverGrowsIsAFault) {
  const auto make_ring = [](std::uint32_t exponent) {
    return std::make_unique<RoundingRing>(exponent, 0);
  };
  EXPECT_THROW(measure_limit(make_ring, 1000), MachineError);
}

TEST(Limits, BothChecksCatchOneWrongSquaring) {
  constexpr std::uint32_t kExponent = 521;
  for (const auto check : {agrees_with_gmp, passes_gerbicz_block}) {
    GmpRing sound(kExponent);
    EXPECT_TRUE(check(sound, kExponent));
    Sabotage sabotage{.iteration = 1,
                      .damage = [](const mpz_class& value) { return mpz_class(value ^ 1); },
                      .has_begun = true};
    FaultyRing faulty(std::make_unique<GmpRing>(kExponent), sabotage);
    EXPECT_FALSE(check(faulty, kExponent));
  }
}

}  // namespace
}  // namespace residuum::mersenne
