// The CPU's FFT against GMP, with every instruction set that this CPU has.
#include "client/fft/cpu/cpu_ring.hpp"

#include <gmock/gmock.h>

#include <random>

#include "client/fft/limits.hpp"
#include "core/mersenne/gmp_ring.hpp"
#include "core/mersenne/residue.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/jobs.hpp"

namespace residuum::mersenne::cpu {
namespace {

constexpr Register kFirst{0};

// Between them they have every radix. `residuum limits --check` goes through the longer ones.
TEST(CpuRing, EveryShortLengthAgreesWithGmpAtItsLargestExponent) {
  with_each_instruction_set([] {
    unsigned lengths = 0;
    for (const auto& [length, exponent] : transform().largest_exponents) {
      if (length > 32'768) break;
      const auto ring = make_ring(length, exponent, 1 + ++lengths % 3);
      EXPECT_TRUE(agrees_with_gmp(*ring, exponent)) << length;
      EXPECT_TRUE(passes_gerbicz_block(*ring, exponent)) << length;
    }
    EXPECT_GT(lengths, 30);
  });
}

// A product stays unfinished until something needs it, so the order of operations matters.
void do_something(Ring& ring, std::uint32_t exponent, std::mt19937 random) {
  const auto any = [&] { return static_cast<Register>(random() % 3); };
  const std::array<Register, 3> registers = {any(), any(), any()};
  const auto [a, b, c] = registers;
  switch (random() % 8) {
    case 0:
      return ring.copy(a, b);
    case 1:
      ring.subtract(a, b, c);
      return ring.square(a, 1, {.addend = 5});
    case 2:
      return ring.prepare(Multiplicand{0}, a);
    case 3:
      return ring.multiply_prepared(a, Multiplicand{0});
    case 4:
      return ring.multiply(a, b);
    case 5:
      return ring.square_and_triple(a, 4, random());
    case 6:
      return ring.square(
          a, 9,
          {.addend = -2, .shift = {static_cast<std::uint32_t>(random() % exponent), exponent}});
    default:
      return ring.square(a, random() % 3, {.multiplier = -3, .addend = -2});
  }
}

void expect_random_programs_to_agree(std::size_t length, std::uint32_t exponent, unsigned threads) {
  const auto ring = make_ring(length, exponent, threads);
  GmpRing reference(exponent);
  const std::array<Ring*, 2> both = {ring.get(), &reference};
  gmp_randclass values(gmp_randinit_default);
  std::mt19937 seeds(exponent);
  for (int program = 0; program < 12; ++program) {
    for (const Register target : {Register{0}, Register{1}, Register{2}}) {
      const mpz_class value = values.get_z_bits(exponent);
      for (Ring* each : both) each->load(target, value);
    }
    for (Ring* each : both) each->prepare(Multiplicand{0}, kFirst);
    for (int step = 0; step < 10; ++step) {
      const std::mt19937 random(seeds());
      for (Ring* each : both) do_something(*each, exponent, random);
    }
    EXPECT_EQ(ring->equal(kFirst, Register{1}), reference.equal(kFirst, Register{1}));
    for (const Register source : {Register{0}, Register{1}, Register{2}})
      ASSERT_TRUE(ring->read(source) == reference.read(source)) << exponent << " " << threads;
  }
  EXPECT_LT(ring->take_roundoff(), kTrustworthyRoundoff);
}

TEST(CpuRing, AnyOrderOfOperationsAgreesWithGmp) {
  with_each_instruction_set([] {
    for (const unsigned threads : {1U, 2U, 7U}) {
      expect_random_programs_to_agree(1024, 6673, threads);  // As few bits as a word may have.
      expect_random_programs_to_agree(3840, 79'999, threads);
    }
  });
}

TEST(CpuRing, ComparesValuesAndNotTheirWords) {
  constexpr std::uint32_t kExponent = 21'701;
  const auto ring = make_ring(1024, kExponent, 2);
  ring->load(kFirst, gmp_randclass(gmp_randinit_default).get_z_bits(kExponent));
  ring->square(kFirst, 1, {});
  const mpz_class value = ring->read(kFirst);
  ring->load(Register{1}, value);
  EXPECT_TRUE(ring->equal(kFirst, Register{1}));
  for (std::uint32_t bit = 0; bit < kExponent; bit += 97) {
    ring->load(Register{1}, value ^ power_of_two(bit));
    ASSERT_FALSE(ring->equal(kFirst, Register{1})) << bit;
  }
}

// With every word near its largest, the sums are too large to be rounded.
TEST(CpuRing, AWrongSquareAlwaysShowsInTheRoundoff) {
  with_each_instruction_set([] {
    constexpr std::size_t kLength = 4096;
    const std::uint32_t limit = transform().largest_exponents.at(kLength);
    const std::uint32_t overfull = prime_up_to(limit + double{kLength});
    mpz_class pattern;
    for (std::uint64_t word = 1; word <= kLength; ++word)
      pattern += 15 * power_of_two((word * limit + kLength - 1) / kLength - 5);
    const mpz_class random = gmp_randclass(gmp_randinit_default).get_z_bits(overfull);
    for (const auto& [exponent, value] : {std::pair{limit, pattern}, {overfull, random}}) {
      const auto ring = make_ring(kLength, exponent, 2);
      ring->load(kFirst, value);
      ring->square(kFirst, 1, {});
      EXPECT_GT(ring->take_roundoff(), kTrustworthyRoundoff);
      EXPECT_FALSE(ring->read(kFirst) == reduce(value * value, exponent));
      EXPECT_EQ(ring->take_roundoff(), 0);
    }
  });
}

TEST(CpuRing, ItsLimitsAreThoseThatItMeasures) {
  with_each_instruction_set([] {
    for (const std::size_t length : {3584U, 15'360U}) {
      const std::uint32_t limit = transform().largest_exponents.at(length);
      const auto ring_of = [&](std::uint32_t exponent) { return make_ring(length, exponent, 1); };
      const double spare = measure_limit(ring_of, limit) - static_cast<double>(limit);
      EXPECT_THAT(spare / static_cast<double>(length), testing::DoubleNear(0.07, 0.13)) << length;
    }
  });
}

TEST(MersenneOnHost, EveryKindGivesTheOutcomeOfGmp) {
  for (const Json& work : Json::parse(R"([
      {"kind": "prp", "exponent": 11213},
      {"kind": "ll", "exponent": 11239},
      {"kind": "pm1", "exponent": 10253, "b1": 1000, "b2": 70000},
      {"kind": "prp1", "exponent": 10253, "b1": 1000, "b2": 20000},
      {"kind": "prp", "exponent": 1398269, "iterations": 50}])")) {
    const auto job = finished(unit_of(work), on_host(2));
    EXPECT_EQ(outcome_json(*job), checked_outcome(work, plainly()));
    EXPECT_EQ(run_json(*job)["transform"], "fp64");
    const Json errors = run_json(*job)["errors"];
    for (const Json& count : errors) EXPECT_EQ(count, 0) << errors;
  }
}

TEST(MersenneOnHost, ALengthThatIsTooShortGivesWayToALongerOne) {
  const Json work = {{"kind", "ll"}, {"exponent", 23'977}, {"iterations", 500}};
  JobSettings settings = on_host();
  settings.length = 1024;
  const auto job = finished(unit_of(work), settings);
  EXPECT_EQ(outcome_json(*job), checked_outcome(work, plainly()));
  EXPECT_GT(run_json(*job)["length"], 1024);
}

}  // namespace
}  // namespace residuum::mersenne::cpu
