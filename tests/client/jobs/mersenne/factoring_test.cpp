// Whole runs of `pm1` and `prp1`, with and without injected faults.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <thread>

#include "client/jobs/mersenne/factoring/pm1_job.hpp"
#include "client/jobs/mersenne/factoring/prp1_job.hpp"
#include "client/opencl/session.hpp"
#include "core/base/primes.hpp"
#include "core/mersenne/gmp_ring.hpp"
#include "core/mersenne/residue.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/faulty_ring.hpp"
#include "tests/support/jobs.hpp"
#include "tests/support/scripted_frontend.hpp"

namespace residuum::mersenne {
namespace {

// Lucas terms pair primes that lie over 55,000 apart.
constexpr unsigned kB2ForBothSeries = 80'000;

WorkUnit work(const char* kind, std::uint32_t exponent, std::uint64_t b1, std::uint64_t b2) {
  return unit_of({{"kind", kind}, {"exponent", exponent}, {"b1", b1}, {"b2", b2}});
}

mpz_class power_of(const mpz_class& base, const mpz_class& power, const mpz_class& n) {
  mpz_class result;
  mpz_powm(result.get_mpz_t(), base.get_mpz_t(), power.get_mpz_t(), n.get_mpz_t());
  return result;
}

JobSettings with_memory(JobSettings settings, std::uint64_t bytes) {
  settings.memory_bytes = bytes;
  return settings;
}

// Computed apart from this program.
TEST(Factoring, GivesTheKnownAnswersOnTheCpuAndTheDevice) {
  const JobSettings device = on_device();
  for (const Json& row : Json::parse(R"([
      [10007, 251, 251, "EBDB9A69CB6384AC", ["1972691919720450228593"], null],
      [10093, 50, 211, "14AA9B95C1BF8F30", ["306665713"], null],
      [10253, 50, 3943, "A3987773B0C88671", ["1293682529"], null],
      [9941, 100, 3000, "3EFFA98AC0970FF9", [], "AB1C3DC5B8A9A2E8"],
      [10061, 30, 500, "40FD4D728A642001", [], "68A727BBA139F551"]])")) {
    for (const char* kind : {"pm1", "prp1"}) {
      const WorkUnit unit = work(kind, row[0], row[1], row[2]);
      const Json outcome = checked_outcome(unit, device);
      EXPECT_EQ(outcome, checked_outcome(unit, plainly()));
      EXPECT_EQ(outcome["stage1_res64"], row[3]);
      EXPECT_EQ(outcome["factors"], row[4]);
      EXPECT_EQ(outcome.value("res64", row[5]), row[5]);
      EXPECT_EQ(outcome.value("prime", row[0] == 9941), row[0] == 9941);
    }
  }
}

// Returns how the run ended.
std::string expect_the_plain_gcd(std::uint32_t p, std::uint64_t b2) {
  SCOPED_TRACE(fmt::format("M{} to {}", p, b2));
  const mpz_class n = modulus(p);
  const mpz_class x = power_of(3, 2 * p * 2, n);
  mpz_class product = x - 1;
  const bool has_second_stage = gcd(product, n) == 1;
  if (has_second_stage)
    for_each_prime(
        3, b2, [&](std::uint64_t q) { product = product * (power_of(x, to_mpz(q), n) - 1) % n; });
  const mpz_class found = gcd(product, n);
  const Json outcome = outcome_json(*finished(work("pm1", p, 2, b2), plainly()));
  EXPECT_EQ(outcome["factors"], found > 1 && found < n ? Json({found.get_str()}) : Json::array());
  EXPECT_EQ(outcome["gcd_is_n"], found == n);
  EXPECT_EQ(outcome["stage2_res64"].is_string(), has_second_stage);
  return fmt::format("{} {} {}", has_second_stage, found == 1, found == n);
}

// Small numbers have every ending: nothing, or in either stage a factor or all of N.
TEST(Pm1, GivesThePlainGcdForEverySmallExponent) {
  std::set<std::string> endings;
  for_each_prime(3, 400, [&](std::uint64_t p) {
    for (const std::uint64_t b2 : {3000U, kB2ForBothSeries})
      endings.insert(expect_the_plain_gcd(static_cast<std::uint32_t>(p), b2));
  });
  EXPECT_EQ(endings.size(), 5);
}

// Modulo 15193, x has the order 9. No prime of stage 2 is a multiple of that, but some terms are.
TEST(Pm1, AFactorBeyondTheBoundsStaysOutOfTheOutcome) {
  const auto job = finished(work("pm1", 211, 2, 1300), plainly());
  EXPECT_EQ(outcome_json(*job)["factors"], Json::array());
  EXPECT_EQ(run_json(*job)["extra_factor"], "15193");
}

TEST(Pm1, TheProductIsOfThePlansTermsWhateverTheMemory) {
  constexpr StageBounds kBounds{100, 120'000};
  const mpz_class n = modulus(1277);
  const mpz_class x = power_of(3, stage_one_power(1277, kBounds.b1), n);
  mpz_class product = 1;
  for (const Baby& baby : pair_primes(kBounds).babies) {
    const auto value_at = [&](long place) -> mpz_class {
      if (baby.series == Series::kSquares) return power_of(x, mpz_class(place) * place, n);
      return power_of(x, place, n) + power_of(x, -place, n);
    };
    const mpz_class of_baby = value_at(baby.offset);
    for (const long giant : baby.giants)
      product = reduce(product * (value_at(giant * kGiantStep) - of_baby), 1277);
  }
  for (const std::uint64_t bytes : {1U, 10'000U, 1U << 30}) {
    const Json outcome =
        checked_outcome(work("pm1", 1277, kBounds.b1, kBounds.b2), with_memory(plainly(), bytes));
    EXPECT_EQ(outcome["stage2_res64"], res64(product)) << bytes;
  }
}

TEST(Pm1, ResumesStageTwoWithOtherMemoryAndKeepsWithinIt) {
  const WorkUnit unit = work("pm1", 4423, 100, kB2ForBothSeries);
  ScriptedFrontend frontend;
  frontend.stop_at(0.3);
  ASSERT_EQ(run_work(unit, plainly(), frontend), Ending::kStopped);
  frontend.never_stop();
  const JobSettings device = with_memory(on_device(), 100'000);
  ASSERT_EQ(run_work(unit, device, frontend), Ending::kFinished);
  EXPECT_EQ(json_of(*frontend.result->outcome), checked_outcome(unit, plainly()));
  EXPECT_THAT(device.session->peak_bytes(),
              testing::AllOf(testing::Gt(70'000), testing::Le(100'000)));
}

TEST(Pm1, LeavesKnownFactorsOut) {
  Json fields = {{"kind", "pm1"}, {"exponent", 113}, {"b1", 5}, {"b2", 5}};
  EXPECT_EQ(checked_outcome(unit_of(fields), plainly())["factors"], Json({"3391"}));
  fields.update({{"known_factors", {3391}}, {"b2", 60}});
  EXPECT_EQ(checked_outcome(unit_of(fields), plainly())["factors"], Json({"1868569"}));
}

TEST(Factoring, MendsAFlippedBitInStageOneOrInTheTest) {
  const WorkUnit pm1 = work("pm1", 4423, 1000, 2000);
  const std::size_t steps = mpz_sizeinbase(stage_one_power(4423, 1000).get_mpz_t(), 2);
  for (const std::uint64_t step : std::array<std::uint64_t, 5>{1, 32, 33, 700, steps}) {
    Sabotage sabotage{step, flip_a_bit};
    const auto job = finished_despite<Pm1Job, FactoringWork>(sabotage, pm1, plainly());
    EXPECT_EQ(outcome_json(*job), checked_outcome(pm1, plainly())) << step;
    EXPECT_EQ(run_json(*job)["errors"]["gerbicz"], 1) << step;
  }
  const WorkUnit prp1 = work("prp1", 4423, 1000, 9000);
  Sabotage sabotage{steps + 2000, flip_a_bit};
  const auto job = finished_despite<Prp1Job, FactoringWork>(sabotage, prp1, plainly());
  EXPECT_EQ(outcome_json(*job), checked_outcome(prp1, plainly()));
  EXPECT_EQ(run_json(*job)["errors"]["gerbicz"], 1);
}

// Counts the multiplications of every walk, and spoils one of them.
class WrongStep final : public GmpRing {
 public:
  WrongStep(int& steps, int wrong) : GmpRing(1277), steps_(steps), wrong_(wrong) {}

  void multiply_prepared(Register target, Multiplicand factor) override {
    GmpRing::multiply_prepared(target, factor);
    if (factor == Multiplicand{1}) count(target);
  }
  void multiply(Register target, Register factor) override {
    GmpRing::multiply(target, factor);
    if (target == Walk::kValue) count(target);
  }

 private:
  void count(Register target) {
    if (++steps_ == wrong_) load(target, flip_a_bit(read(target)));
  }

  int& steps_;
  int wrong_;
};

TEST(Pm1, MendsAWrongStepOfStageTwo) {
  const WorkUnit unit = work("pm1", 1277, 100, kB2ForBothSeries);
  const Json right = checked_outcome(unit, plainly());
  int steps = 0;
  const auto errors_with = [&](int wrong) {
    steps = 0;
    const auto make = [&](std::size_t) { return std::make_unique<WrongStep>(steps, wrong); };
    Pm1Job job(*unit.as<FactoringWork>(), {"made-up", make}, plainly());
    run_to_end(job);
    EXPECT_EQ(outcome_json(job), right) << wrong;
    return run_json(job)["errors"]["repeat"];
  };
  EXPECT_EQ(errors_with(0), 0);
  const int last = steps;
  // A step among squares is two multiplications. The last steps are of the Lucas series.
  for (const int wrong : {100, 101, last / 3, last / 3 + 1, last - 300, last})
    EXPECT_EQ(errors_with(wrong), 1) << wrong;
}

// Spoils a register at the given term of stage 2.
class WrongRegister final : public GmpRing {
 public:
  WrongRegister(Register victim, int& terms_left)
      : GmpRing(10253), victim_(victim), terms_left_(terms_left) {}

  void multiply(Register target, Register factor) override {
    GmpRing::multiply(target, factor);
    const bool is_term =
        (target == Walk::kFreeBetweenChecks && factor == Walk::kFreeBetweenSteps) ||
        (target == GerbiczChain::kFreeBetweenChecks && factor == GerbiczChain::kFreeAtStops);
    if (is_term && --terms_left_ == 0) load(victim_, flip_a_bit(read(victim_)));
  }

 private:
  Register victim_;
  int& terms_left_;
};

template <typename SomeJob>
std::unique_ptr<Job> finished_with_wrong(std::uint32_t victim, int term, const WorkUnit& unit) {
  const auto make = [&](std::size_t) {
    return std::make_unique<WrongRegister>(Register{victim}, term);
  };
  auto job =
      std::make_unique<SomeJob>(*unit.as<FactoringWork>(), RingChoices{"made-up", make}, plainly());
  run_to_end(*job);
  return job;
}

// The factor's term comes early. The registers are the first value, the sum of the buffers, the
// product, its copy and a buffer.
TEST(Pm1, MendsAFlippedBitInWhateverStageTwoKeeps) {
  const WorkUnit unit = work("pm1", 10253, 3000, 40'000);
  const Json right = checked_outcome(unit, plainly());
  ASSERT_EQ(right["factors"], Json({"1293682529"}));
  for (const std::uint32_t victim : {0U, 5U, 6U, 7U, 20U}) {
    const auto job = finished_with_wrong<Pm1Job>(victim, 1500, unit);
    EXPECT_EQ(outcome_json(*job), right) << victim;
    EXPECT_EQ(run_json(*job)["errors"]["repeat"], 1) << victim;
  }
  EXPECT_EQ(outcome_json(*finished_with_wrong<Pm1Job>(4, 1500, unit))["factors"], right["factors"]);
}

// The registers are the base, the product and its copy.
TEST(Prp1, MendsAFlippedBitInWhateverStageTwoKeeps) {
  const WorkUnit unit = work("prp1", 10253, 1000, 20'000);
  const Json right = checked_outcome(unit, plainly());
  ASSERT_EQ(right["factors"], Json({"1293682529"}));
  for (const std::uint32_t victim : {4U, 5U, 6U}) {
    const auto job = finished_with_wrong<Prp1Job>(victim, 800, unit);
    EXPECT_EQ(outcome_json(*job), right) << victim;
    EXPECT_EQ(run_json(*job)["errors"]["repeat"], 1) << victim;
  }
}

// Then a run that resumes need not take the gcd again.
TEST(Pm1, SavesTheInverseAsSoonAsItHasCome) {
  const WorkUnit unit = work("pm1", 4423, 100, kB2ForBothSeries);
  const auto job = make_job(unit, plainly());
  Steps steps = job->run();
  while (!run_json(*job).contains("stage2")) steps.advance();
  const Stopwatch clock;
  while (!state_json(*job).contains("with_its_inverse") && clock.seconds() < 20)
    std::this_thread::sleep_for(Seconds(0.01));
  ASSERT_TRUE(state_json(*job).contains("with_its_inverse"));
  EXPECT_EQ(run_json(*job)["stage2"]["terms"], 0);

  Json spoilt = state_json(*job);
  spoilt["with_its_inverse"].get_binary()[7] ^= 1;
  EXPECT_THROW(restore(*make_job(unit, plainly()), spoilt), BadState);

  const auto resumed = make_job(unit, plainly());
  restore(*resumed, state_json(*job));
  run_to_end(*resumed);
  EXPECT_EQ(outcome_json(*resumed), checked_outcome(unit, plainly()));
}

TEST(Pm1, KeepsAnInverseThatComesWhileItIsAway) {
  const WorkUnit unit = work("pm1", 2976221, 2, 2);
  const auto job = make_job(unit, plainly());
  Steps steps = job->run();
  while (job->need() != Need::kWaitingForCpu && !steps.done()) steps.advance();
  ASSERT_FALSE(steps.done());
  EXPECT_TRUE(job->is_ready_to_save());
  job->leave_device();
  while (job->need() == Need::kWaitingForCpu) std::this_thread::sleep_for(Seconds(0.01));
  EXPECT_EQ(job->need(), Need::kDevice);
  const Json state = state_json(*job);
  EXPECT_TRUE(state.contains("with_its_inverse"));
  steps.run_to_end();

  const auto resumed = make_job(unit, plainly());
  restore(*resumed, state);
  run_to_end(*resumed);
  EXPECT_EQ(outcome_json(*resumed), outcome_json(*job));
}

// A wrong segment would go into both copies of the product alike.
TEST(Pm1, LaunchesApartWhatIsWrongTogether) {
  struct WrongTogether final : GmpRing {
    using GmpRing::GmpRing;
    RingInfo info() const override {
      return {.transform = "made-up", .length = 1, .register_bytes = 1};
    }
    void launch_together(bool may) override { is_wrong = may; }
    void multiply(Register target, Register factor) override {
      GmpRing::multiply(target, factor);
      if (is_wrong) load(target, flip_a_bit(read(target)));
    }
    bool is_wrong = false;
  };
  const auto make = [](std::size_t) { return std::make_unique<WrongTogether>(1277); };
  const WorkUnit unit = work("pm1", 1277, 100, 30'000);
  Pm1Job job(*unit.as<FactoringWork>(), {.device = "made-up", .make = make, .batch_seconds = 10},
             plainly());
  run_to_end(job);
  EXPECT_EQ(outcome_json(job), checked_outcome(unit, plainly()));
  EXPECT_EQ(run_json(job)["errors"]["repeat"], 1);
}

}  // namespace
}  // namespace residuum::mersenne
