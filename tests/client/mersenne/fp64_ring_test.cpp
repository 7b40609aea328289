// Every Mersenne kernel against GMP.
#include "client/mersenne/fp64_ring.hpp"

#include <gmock/gmock.h>

#include <set>

#include "core/integer.hpp"
#include "core/mersenne/gmp_ring.hpp"
#include "core/mersenne/lengths.hpp"
#include "core/mersenne/residue.hpp"
#include "tests/support/devices.hpp"

namespace residuum::mersenne {
namespace {

constexpr Register kA{0};
constexpr Register kB{1};
constexpr Register kC{2};
constexpr GroupLimits kUsualGpu{256, 32 << 10};

// Distinct operands, so that an index that is wrong in only one of them shows.
std::vector<mpz_class> exercise(Ring& ring, const mpz_class& a, const mpz_class& b) {
  std::vector<mpz_class> seen;
  const auto note = [&] { seen.push_back(ring.read(kA)); };
  ring.load(kA, a);
  ring.load(kB, b);
  note();
  ring.square(kA, 1, {});
  note();
  ring.square(kA, 3, {.multiplier = 3, .addend = -2});
  note();
  ring.multiply(kA, kB);
  note();
  ring.prepare(Operand{0}, kB);
  ring.add(kB, kA);
  ring.multiply_prepared(kA, Operand{0});
  ring.multiply_prepared(kA, Operand{0});
  note();
  ring.subtract(kA, kB);
  note();
  ring.copy(kC, kA);
  seen.emplace_back(ring.equal(kA, kB) ? 1 : 0);
  seen.emplace_back(ring.equal(kA, kC) ? 1 : 0);
  return seen;
}

void expect_agreement(const Plan& plan, Launches launches, std::uint32_t exponent) {
  SCOPED_TRACE(plan.describe() + " at " + std::to_string(exponent));
  const auto ring = make_fp64_ring(on_device().session, plan, launches, exponent);
  GmpRing reference(exponent);
  gmp_randclass random(gmp_randinit_default);
  const mpz_class n = modulus(exponent);
  const mpz_class b = random.get_z_range(n);
  for (const mpz_class& a : std::vector<mpz_class>{random.get_z_range(n), 0, n - 1}) {
    EXPECT_TRUE(exercise(*ring, a, b) == exercise(reference, a, b));
  }
  EXPECT_THAT(ring->take_roundoff(), testing::Lt(kRoundoffLimit));
}

// The fewest and the most bits that a length is ever given.
std::vector<std::uint32_t> ends_of(std::size_t length) {
  auto least = static_cast<std::uint32_t>(length) | 1;
  while (!can_hold(length, least)) least += 2;
  return {least,
          static_cast<std::uint32_t>(safe_bits_per_word(length) * static_cast<double>(length)) | 1};
}

// Small limits on groups force on short lengths the shapes that long ones get.
std::vector<Plan> sample_plans() {
  const auto plan = [](std::size_t length, std::size_t items) {
    return plan_transform(length, {items, kUsualGpu.local_bytes}).value();
  };
  return {plan(224, 256), plan(1440, 256), plan(2688, 8),    plan(7680, 4),
          plan(12800, 8), plan(18432, 24), plan(393216, 256)};
}

TEST(Fp64Ring, AgreesWithGmpAtBothEndsOfEachLength) {
  for (const Plan& plan : sample_plans()) {
    for (const std::uint32_t exponent : ends_of(plan.words())) {
      expect_agreement(plan, Launches::kSeparate, exponent);
    }
  }
}

TEST(Fp64Ring, SamplesCoverEveryRadixInUseAndTheMiddleLevel) {
  const auto radices_of = [](const std::vector<Plan>& plans) {
    std::set<std::uint32_t> radices;
    for (const Plan& plan : plans) {
      for (const StagePlan& stage : plan.columns.stages) radices.insert(stage.radix);
      for (const StagePlan& stage : plan.rows.stages) radices.insert(stage.radix);
    }
    return radices;
  };
  std::vector<Plan> all;
  for (const std::size_t length : transform_lengths()) {
    if (const auto plan = plan_transform(length, kUsualGpu)) all.push_back(*plan);
  }
  EXPECT_THAT(radices_of(sample_plans()), testing::IsSupersetOf(radices_of(all)));
  EXPECT_THAT(sample_plans(), testing::Contains(testing::Field(&Plan::middle, testing::Gt(1))));
}

TEST(Fp64Ring, ChainedSquaringsAgreeWithGmp) {
  expect_agreement(plan_transform(64, {2, 4096}).value(), Launches::kChained, 1279);
}

TEST(Fp64Ring, ComparisonSeesEverySingleBit) {
  constexpr std::uint32_t kExponent = 4423;
  const auto ring =
      make_fp64_ring(on_device().session, sample_plans()[0], Launches::kSeparate, kExponent);
  const mpz_class value = gmp_randclass(gmp_randinit_default).get_z_bits(kExponent);
  ring->load(kA, value);
  for (std::uint32_t bit = 0; bit < kExponent; ++bit) {
    ring->load(kB, value ^ power_of_two(bit));
    ASSERT_FALSE(ring->equal(kA, kB)) << bit;
  }
}

TEST(Fp64Ring, ReportsRoundoffWhenWordsAreTooFull) {
  const auto ring =
      make_fp64_ring(on_device().session, sample_plans()[0], Launches::kSeparate, 6007);
  ring->load(kA, gmp_randclass(gmp_randinit_default).get_z_bits(6007));
  ring->square(kA, 1, {});
  EXPECT_GT(ring->take_roundoff(), kRoundoffLimit);
  EXPECT_EQ(ring->take_roundoff(), 0);
}

TEST(Plan, ExistsForEveryExponentOnAUsualGpu) {
  for (std::uint32_t p = 2000; p < 1'010'000'000; p += p / 20) {
    EXPECT_TRUE(std::ranges::any_of(lengths_holding(p), [&](std::size_t length) {
      return is_safe(length, p) && plan_transform(length, kUsualGpu);
    })) << p;
  }
}

}  // namespace
}  // namespace residuum::mersenne
