// Every Mersenne kernel against GMP.
#include "client/fft/gpu/device_ring.hpp"

#include <gmock/gmock.h>

#include <set>

#include "client/fft/gpu/command_batch.hpp"
#include "client/fft/gpu/planner.hpp"
#include "client/jobs/mersenne/factoring/pm1_job.hpp"
#include "client/opencl/session.hpp"
#include "core/base/integer.hpp"
#include "core/mersenne/gmp_ring.hpp"
#include "core/mersenne/known_answer.hpp"
#include "core/mersenne/residue.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/jobs.hpp"

namespace residuum::mersenne {
namespace {

constexpr Register kA{0};
constexpr Register kB{1};
constexpr Register kC{2};
constexpr Launches kChained = Launches::kChained;

using Radices = std::vector<std::uint32_t>;

Plan plan_of(const char* transform, Radices columns, std::uint32_t strip, std::uint32_t middle,
             Radices rows, std::uint32_t items, std::uint32_t part_bytes = 8,
             Launches launches = Launches::kSeparate) {
  return {&transform_named(transform),
          {std::move(columns), strip, items, true},
          middle,
          {std::move(rows), 2, items, false},
          part_bytes,
          launches};
}

// As small as they can be, with idle work-items and several rounds among them.
std::vector<Plan> sample_plans() {
  return {plan_of("fp64", {3, 5}, 2, 1, {7, 2}, 8),
          plan_of("fp64", {2, 15}, 1, 1, {6, 2}, 6, 16),
          plan_of("fp64", {2, 9}, 2, 1, {14, 2}, 16, 4),
          plan_of("fp64", {2, 2}, 4, 10, {12, 2}, 12),
          plan_of("fp64", {2, 16}, 2, 1, {2, 8}, 4, 8, kChained),
          plan_of("fp64", {2, 2, 2, 2}, 2, 3, {2, 2, 2}, 8, 8, kChained),
          plan_of("fp64", {2, 8}, 2, 2, {4, 4}, 4, 8, kChained),
          plan_of("fp32+2p28", {2, 3}, 2, 2, {2, 4}, 4, 8, kChained),
          plan_of("m31+m61", {2, 7}, 2, 3, {2, 2}, 4),
          plan_of("m31+m61", {2, 4}, 1, 1, {2, 2}, 2, 4, kChained),
          plan_of("m31+m61", {2, 3}, 1, 2, {2, 2}, 2, 8, kChained),
          plan_of("fp32+p28", {2, 16}, 2, 1, {3, 2}, 4),
          plan_of("fp32+2p28", {2, 2, 5, 2}, 2, 2, {2, 4}, 4),
          plan_of("m61", {2, 16}, 2, 1, {2, 2}, 4),
          plan_of("m31", {2, 9}, 4, 1, {14, 2}, 16),
          plan_of("fp32", {2, 4}, 4, 1, {2, 8}, 4)};
}

// PoCL's optimiser takes minutes over the loops of a chain, and gets some wrong. No user gets one
// on a CPU.
std::shared_ptr<opencl::Session> session_for(const Plan& plan) {
  opencl::Device device = test_device();
  if (plan.launches == kChained && !device.is_gpu) device.compiler_options += " -cl-opt-disable";
  // With so few groups, a chain reads points early. The other transforms test it without.
  if (plan.transform->needs_fp64() && plan.rows.items < 32) {
    device.compute_units = 1;
    device.registers_per_unit = 2 * device.registers_per_item * plan.rows.items;
  }
  return opencl::open_session(device, plainly().cache_folder, {});
}

// The fewest and the most bits that a length is ever given.
std::vector<std::uint32_t> ends_of(const Plan& plan) {
  auto least = static_cast<std::uint32_t>(plan.words()) | 1;
  while (!plan.transform->can_hold(plan.words(), least)) least += 2;
  const auto [length, limit] = *plan.transform->largest_exponents.lower_bound(plan.words());
  return {least, static_cast<std::uint32_t>(limit * plan.words() / length) | 1};
}

// Distinct multiplicands, so that an index that is wrong in only one of them shows.
std::vector<mpz_class> exercise(Ring& ring, std::uint32_t exponent, const mpz_class& a,
                                const mpz_class& b) {
  std::vector<mpz_class> seen;
  const auto note = [&] { seen.push_back(ring.read(kA)); };
  ring.load(kA, a);
  ring.load(kB, b);
  note();
  ring.square(kA, 1, {});
  note();
  ring.square(kA, 2, {.multiplier = 3, .addend = -2});
  note();
  ring.square(kA, 7, {.addend = -2});
  note();
  ring.square(kA, 24, {.addend = -2, .shift = {exponent / 2, exponent}});  // From the top bit.
  ring.square(kA, 2, {.multiplier = 3, .addend = 3, .shift = {exponent / 7, exponent}});
  note();
  ring.square_and_triple(kA, 64, 0xD000'0001'8000'0026);
  ring.square_and_triple(kA, 3, 1);
  note();
  ring.multiply(kA, kB);
  note();
  ring.prepare(Multiplicand{0}, kB);
  ring.subtract(kB, kB, kA);
  ring.multiply_prepared(kA, Multiplicand{0});
  ring.multiply_prepared(kA, Multiplicand{0});
  note();
  ring.subtract(kC, kB, kA);
  ring.subtract(kB, kC, kB);
  ring.subtract(kA, kA, kC);
  note();
  seen.push_back(ring.read(kB));
  ring.load(kC, ring.read(kA));
  seen.emplace_back(ring.equal(kA, kB) ? 1 : 0);
  seen.emplace_back(ring.equal(kA, kC) ? 1 : 0);
  return seen;
}

void expect_agreement(const Plan& plan) {
  const auto session = session_for(plan);
  for (const std::uint32_t exponent : ends_of(plan)) {
    SCOPED_TRACE(plan.describe() + " at " + std::to_string(exponent));
    const auto ring = make_device_ring(session, plan, exponent);
    GmpRing reference(exponent);
    gmp_randclass random(gmp_randinit_default);
    const mpz_class n = modulus(exponent);
    const mpz_class b = random.get_z_range(n);
    for (const mpz_class& a : std::vector<mpz_class>{random.get_z_range(n), 0, n - 1}) {
      EXPECT_TRUE(exercise(*ring, exponent, a, b) == exercise(reference, exponent, a, b));
    }
    EXPECT_LT(ring->take_roundoff(), plan.transform->roundoff_limit);
  }
  // One register fewer than in a PRP test, and one multiplicand more.
  EXPECT_LE(session->peak_bytes() + plan.register_bytes() - plan.multiplicand_bytes(),
            plan.test_bytes())
      << plan.describe();
}

TEST(DeviceRing, AgreesWithGmpOnAPlanOfUsualSize) {
  expect_agreement(candidates_for(transform_named("fp64"), 393216, test_device()).at(0).plan);
}

// As stage 2 of P-1 does, with more registers and more passes than one command batch takes.
std::vector<mpz_class> multiply_many(Ring& ring, std::uint32_t exponent, std::uint32_t terms) {
  gmp_randclass random(gmp_randinit_default);
  for (const Register target : {kA, kB}) ring.load(target, random.get_z_bits(exponent));
  ring.launch_together(true);
  ring.prepare(Multiplicand{0}, kB);
  for (std::uint32_t i = 0; i < terms; ++i) {
    const Register term{2 + i};
    ring.copy(term, kB);
    ring.multiply_prepared(kB, Multiplicand{0});
    ring.subtract(term, term, kB);
    if (i % 2 == 1) ring.multiply(kA, term);
  }
  for (std::uint32_t i = 0; i < terms; ++i) ring.subtract(kA, Register{2 + i}, kA);
  return {ring.read(kA), ring.read(kB)};
}

TEST(DeviceRing, AChainedPlanLaunchesManyMultiplicationsAtOnce) {
  constexpr std::uint32_t kTerms = 3 * CommandBatch::kSlots;
  for (const Plan& plan : sample_plans()) {
    if (plan.launches != kChained) continue;
    SCOPED_TRACE(plan.describe());
    const auto session = session_for(plan);
    const std::uint32_t exponent = ends_of(plan).back();
    const auto ring = make_device_ring(session, plan, exponent);
    GmpRing reference(exponent);
    session->start_profile();
    EXPECT_TRUE(multiply_many(*ring, exponent, kTerms) ==
                multiply_many(reference, exponent, kTerms));
    auto profile = session->take_profile();
    EXPECT_THAT(profile["run_batch"].launches, testing::AllOf(testing::Ge(6), testing::Le(15)));
    EXPECT_EQ(profile["multiply_rows"].launches, 0);
    EXPECT_THAT(ring->take_roundoff(),
                testing::AllOf(testing::Gt(0), testing::Lt(plan.transform->roundoff_limit)));
  }
}

TEST(DeviceRing, ACommandBatchReportsItsRoundoff) {
  const Plan plan = sample_plans().at(4);
  const auto exponent = static_cast<std::uint32_t>(ends_of(plan).back() + plan.words() * 3 / 2);
  const auto ring = make_device_ring(session_for(plan), plan, exponent);
  multiply_many(*ring, exponent, 4);
  EXPECT_GT(ring->take_roundoff(), plan.transform->roundoff_limit);
}

TEST(StageTwo, RunsInCommandBatches) {
  const Plan plan = sample_plans().at(4);
  const WorkUnit unit = unit_of({{"kind", "pm1"}, {"exponent", 11213}, {"b1", 10}, {"b2", 60000}});
  JobSettings settings = plainly();
  settings.session = session_for(plan);
  const auto make = [&](std::size_t) { return make_device_ring(settings.session, plan, 11213); };
  Pm1Job job(*unit.as<FactoringWork>(), {.device = "chained", .make = make, .batch_seconds = 10},
             settings);
  settings.session->start_profile();
  run_to_end(job);
  EXPECT_GT(settings.session->take_profile()["run_batch"].launches, 20);
  const auto reference = make_job(unit, plainly());
  run_to_end(*reference);
  EXPECT_EQ(outcome_json(job), outcome_json(*reference));
  EXPECT_EQ(run_json(job)["errors"], run_json(*reference)["errors"]);
}

class SamplePlan : public testing::TestWithParam<std::size_t> {};

TEST_P(SamplePlan, AgreesWithGmpAtBothEndsOfItsLength) {
  expect_agreement(sample_plans().at(GetParam()));
}

// Short enough for test_oclgrind_transforms.py, which runs it in a simulator that checks every
// access.
TEST_P(SamplePlan, RunsEveryKernel) {
  const Plan plan = sample_plans().at(GetParam());
  const std::uint32_t exponent = ends_of(plan).back();
  const mpz_class value = gmp_randclass(gmp_randinit_default).get_z_bits(exponent - 1);
  // The last squaring of a run is never in the chain.
  const unsigned squarings = plan.launches == kChained ? 3 : 2;
  mpz_class power;
  mpz_powm_ui(power.get_mpz_t(), value.get_mpz_t(), (1U << squarings) + 1,
              modulus(exponent).get_mpz_t());

  const auto ring = make_device_ring(session_for(plan), plan, exponent);
  ring->load(kA, value);
  ring->copy(kB, kA);
  ring->square(kA, squarings, {});
  ring->multiply(kA, kB);
  ring->load(kB, power);
  EXPECT_TRUE(ring->equal(kA, kB));
  EXPECT_TRUE(ring->read(kA) == power);
  EXPECT_TRUE(plan.launches != kChained || multiplies_alike_together(*ring));
}

INSTANTIATE_TEST_SUITE_P(DeviceRing, SamplePlan,
                         testing::Range<std::size_t>(0, sample_plans().size()));

TEST(DeviceRing, SamplesCoverEveryRadixAndTransform) {
  std::set<std::uint32_t> radices;
  std::set<const Transform*> covered;
  for (const Plan& plan : sample_plans()) {
    radices.insert(plan.columns.radices.begin(), plan.columns.radices.end());
    radices.insert(plan.rows.radices.begin(), plan.rows.radices.end());
    radices.insert(plan.middle);
    covered.insert(plan.transform);
  }
  for (const Butterfly& butterfly : kButterflies) EXPECT_TRUE(radices.contains(butterfly.radix()));
  EXPECT_EQ(covered.size(), transforms().size());
}

TEST(DeviceRing, ComparisonSeesEverySingleBit) {
  for (const Plan& plan : {sample_plans().at(7), sample_plans().back()}) {
    const std::uint32_t exponent = ends_of(plan).back();
    const auto ring = make_device_ring(session_for(plan), plan, exponent);
    const mpz_class value = gmp_randclass(gmp_randinit_default).get_z_bits(exponent);
    ring->load(kA, value);
    for (std::uint32_t bit = 0; bit < exponent; ++bit) {
      ring->load(kB, value ^ power_of_two(bit));
      ASSERT_FALSE(ring->equal(kA, kB)) << bit;
    }
  }
}

TEST(DeviceRing, ReportsRoundoffWhenWordsAreTooFull) {
  for (const Plan& plan : sample_plans()) {
    const auto exponent = static_cast<std::uint32_t>(ends_of(plan).back() + plan.words() * 3 / 2);
    const auto ring = make_device_ring(session_for(plan), plan, exponent);
    ring->load(kA, gmp_randclass(gmp_randinit_default).get_z_bits(exponent));
    ring->square(kA, 4, {});
    EXPECT_GT(ring->take_roundoff(), plan.transform->roundoff_limit) << plan.describe();
    EXPECT_EQ(ring->take_roundoff(), 0);
  }
}

}  // namespace
}  // namespace residuum::mersenne
