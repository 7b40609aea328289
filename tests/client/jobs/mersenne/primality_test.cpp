// Whole PRP and Lucas-Lehmer tests, with and without injected faults.
#include <gmock/gmock.h>

#include <set>

#include "client/jobs/mersenne/primality/ll_job.hpp"
#include "client/jobs/mersenne/primality/prp_job.hpp"
#include "core/base/integer.hpp"
#include "core/mersenne/gmp_ring.hpp"
#include "core/mersenne/residue.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/faulty_ring.hpp"
#include "tests/support/jobs.hpp"
#include "tests/support/messages.hpp"

namespace residuum::mersenne {
namespace {

using testing::HasSubstr;

// These share a length, and so a compiled program.
constexpr std::uint32_t kPrime = 4423;
constexpr std::uint32_t kComposite = 4441;

WorkUnit test_of(const char* kind, std::uint32_t exponent, const Json& iterations = nullptr) {
  return unit_of({{"kind", kind}, {"exponent", exponent}, {"iterations", iterations}});
}

// By the definitions, with nothing of the worker's.
mpz_class plain_residue(std::string_view kind, std::uint32_t exponent,
                        std::uint64_t iterations = 0) {
  const mpz_class n = power_of_two(exponent) - 1;
  mpz_class x = kind == "prp" ? 3 : 4;
  if (kind == "prp") {
    const mpz_class power = iterations > 0 ? power_of_two(iterations) : mpz_class(n - 1);
    mpz_powm(x.get_mpz_t(), x.get_mpz_t(), power.get_mpz_t(), n.get_mpz_t());
    return x;
  }
  for (std::uint64_t i = iterations > 0 ? iterations : exponent - 2; i > 0; --i) {
    x = (x * x + n - 2) % n;
  }
  return x;
}

// Without `res2048`.
Json brief(Json outcome) {
  outcome.erase("res2048");
  return outcome;
}

JobSettings run_once(JobSettings settings) {
  settings.runs_ll_once = true;
  return settings;
}

// It makes the Jacobi check fail, or else slips past it for ever.
auto flip_that_is(bool seen) {
  return [seen](const mpz_class& value) {
    for (unsigned bit = 0;; ++bit) {
      mpz_class flipped = value ^ power_of_two(bit);
      const mpz_class next_less_two = flipped * flipped - 4;
      if ((mpz_jacobi(next_less_two.get_mpz_t(), modulus(kPrime).get_mpz_t()) == 1) == seen)
        return flipped;
    }
  };
}

mpz_class zero(const mpz_class& /*value*/) {
  return 0;
}

TEST(MersenneTest, GivesVerdictAndResidueForEverySmallExponent) {
  const std::set<std::uint32_t> primes = {3, 5, 7, 13, 17, 19, 31, 61, 89, 107, 127, 521};
  for (mpz_class p = 3; p < 600; mpz_nextprime(p.get_mpz_t(), p.get_mpz_t())) {
    const auto exponent = static_cast<std::uint32_t>(p.get_ui());
    for (const char* kind : {"prp", "ll"}) {
      const Json expected = {{"res64", res64(plain_residue(kind, exponent))},
                             {"prime", primes.contains(exponent)}};
      EXPECT_EQ(brief(outcome_json(*finished(test_of(kind, exponent), plainly()))), expected)
          << kind << p;
    }
  }
}

TEST(MersenneTest, StopsAtAnyIterationEvenPastTheExponent) {
  for (const std::uint32_t exponent : {3U, 7U, 11U, 31U, 191U}) {
    for (std::uint64_t last = 1; last < 2 * exponent + 5; ++last) {
      for (const char* kind : {"prp", "ll"}) {
        EXPECT_EQ(outcome_json(*finished(test_of(kind, exponent, last), plainly())),
                  Json({{"res64", res64(plain_residue(kind, exponent, last))}}))
            << kind << exponent << " to " << last;
      }
    }
  }
}

TEST(MersenneTest, KernelsFindKnownPrimes) {
  for (const char* kind : {"prp", "ll"}) {
    for (const std::uint32_t exponent : {2203U, kPrime, kComposite}) {
      const auto job = finished(test_of(kind, exponent), on_device());
      EXPECT_EQ(run_json(*job)["transform"], "fp64");
      EXPECT_EQ(brief(outcome_json(*job)), Json({{"res64", res64(plain_residue(kind, exponent))},
                                                 {"prime", exponent != kComposite}}));
    }
  }
}

TEST(MersenneTest, MovesToALongerLengthWhenRoundoffGrows) {
  JobSettings settings = on_device();
  settings.length = 192;
  const auto job = finished(test_of("prp", 4801), settings);
  EXPECT_EQ(outcome_json(*job)["res64"], res64(plain_residue("prp", 4801)));
  EXPECT_EQ(run_json(*job)["length"], 224);
  EXPECT_EQ(run_json(*job)["errors"]["roundoff"], 1);
}

TEST(MersenneTest, ACheckpointOfEachTransformResumesWithTheNext) {
  constexpr std::uint32_t kExponent = 2213;
  constexpr std::uint64_t kIterations = 100'000;
  for (const char* kind : {"prp", "ll"}) {
    Json state;
    JobSettings settings = on_device();
    for (const Transform& transform : transforms()) {
      settings.transform = transform.name;
      const auto job = make_job(test_of(kind, kExponent, kIterations), settings);
      if (!state.is_null()) restore(*job, state);
      const Json start = state_json(*job).at("iteration");
      job->request_save(true);
      for (Steps steps = job->run(); state_json(*job).at("iteration") == start;) steps.advance();
      state = state_json(*job);
      EXPECT_EQ(run_json(*job)["transform"], transform.name);
      EXPECT_THAT(run_json(*job)["errors"], testing::Each(0));
    }
    const auto last = state.at("iteration").get<std::uint64_t>() + 1;
    const auto job = make_job(test_of(kind, kExponent, last), plainly());
    restore(*job, state);
    run_to_end(*job);
    EXPECT_EQ(outcome_json(*job)["res64"], res64(plain_residue(kind, kExponent, last)));
  }
}

TEST(Prp, GivesTheLow2048Bits) {
  const mpz_class low_bits = plain_residue("prp", kComposite) % power_of_two(2048);
  EXPECT_EQ(mpz_class(outcome_json(*finished(test_of("prp", kComposite), plainly()))["res2048"]
                          .get<std::string>(),
                      16),
            low_bits);
}

TEST(Prp, JudgesTheCofactorAndKeepsTheResidue) {
  Json work = {
      {"kind", "prp"}, {"exponent", 2699}, {"known_factors", "5399,307687,1187561,7570504839257"}};
  EXPECT_EQ(brief(outcome_json(*finished(unit_of(work), on_device()))),
            Json({{"res64", "52500F9A3DD786FC"}, {"prime", false}}));
  work["known_factors"] = {"1987104667810711", 5399, 307687, 1187561, "7570504839257"};
  EXPECT_EQ(brief(outcome_json(*finished(unit_of(work), on_device()))),
            Json({{"res64", "52500F9A3DD786FC"}, {"prime", true}}));
}

TEST(Prp, MendsAFlippedBitWhereverItStrikes) {
  // Blocks are 64 long here, or a smaller power of two on a slow machine.
  for (const std::uint64_t iteration :
       {1U, 63U, 64U, 65U, 128U, 4416U, kComposite - 1, kComposite}) {
    Sabotage sabotage{iteration, flip_a_bit};
    const auto job =
        finished_despite<PrpJob, PrpWork>(sabotage, test_of("prp", kComposite), on_device());
    EXPECT_EQ(outcome_json(*job)["res64"], res64(plain_residue("prp", kComposite))) << iteration;
    EXPECT_EQ(run_json(*job)["errors"]["gerbicz"], 1) << iteration;
  }
}

TEST(Prp, RefusesAZeroedBuffer) {
  Sabotage sabotage{500, zero};
  const auto job = finished_despite<PrpJob, PrpWork>(sabotage, test_of("prp", kPrime), on_device());
  EXPECT_EQ(outcome_json(*job)["prime"], true);
  EXPECT_EQ(run_json(*job)["errors"]["zero"], 1);
}

TEST(Prp, AnEarlyErrorCostsLittleOfALongRun) {
  constexpr std::uint64_t kIterations = 200'000;
  Sabotage sabotage{2000, flip_a_bit};
  finished_despite<PrpJob, PrpWork>(sabotage, test_of("prp", kComposite, kIterations), plainly());
  EXPECT_EQ(sabotage.strikes, 1);
  EXPECT_LT(sabotage.squarings, kIterations + kIterations / 8);
}

TEST(Prp, GivesUpWhenErrorsKeepComing) {
  Sabotage sabotage{.iteration = 10, .damage = flip_a_bit, .period = 10};
  EXPECT_THAT(message_of<MachineError>([&] {
                finished_despite<PrpJob, PrpWork>(sabotage, test_of("prp", kPrime), plainly());
              }),
              HasSubstr("errors keep coming"));
}

TEST(Prp, LeavesAPlanThatIsWrongTwiceInARow) {
  const WorkUnit unit = test_of("prp", kPrime);
  Sabotage sabotage{.iteration = 10, .damage = flip_a_bit, .period = 10};
  RingChoices choices = rings_for(kPrime, PrpJob::kMaxRoundoff, on_device());
  choices.make = [sound = choices.make, faulty = sabotaged(choices, sabotage).make](
                     std::size_t index) { return index == 0 ? faulty(0) : sound(index); };
  PrpJob job(*unit.as<PrpWork>(), choices, on_device());
  run_to_end(job);
  EXPECT_EQ(outcome_json(job)["prime"], true);
  EXPECT_EQ(run_json(job)["errors"]["gerbicz"], 2);
}

TEST(MersenneTest, DoesNoWorkOnALastRingThatRoundsTooCoarsely) {
  struct CoarseOnce final : GmpRing {
    using GmpRing::GmpRing;
    double take_roundoff() override { return std::exchange(roundoff, 0); }
    double roundoff = 0.5;
  };
  const WorkUnit unit = test_of("prp", 521);
  PrpJob job(*unit.as<PrpWork>(),
             {"made-up", [](std::size_t /*index*/) { return std::make_unique<CoarseOnce>(521); }},
             plainly());
  EXPECT_THROW(run_to_end(job), MachineError);
}

// A value with a pattern rounds far worse than the random ones of the known-answer test.
TEST(MersenneTest, ReachesAFarLongerRingWhenRoundoffKeepsFailing) {
  struct CoarseOnSmallValues final : GmpRing {
    explicit CoarseOnSmallValues(std::size_t index) : GmpRing(521), is_short(index < 12) {}
    void load(Register target, const mpz_class& value) override {
      if (is_short && value <= 4) roundoff = 0.5;
      GmpRing::load(target, value);
    }
    double take_roundoff() override { return roundoff; }
    bool is_short;
    double roundoff = 0;
  };
  const WorkUnit unit = test_of("prp", 521);
  PrpJob job(
      *unit.as<PrpWork>(),
      {"made-up", [](std::size_t index) { return std::make_unique<CoarseOnSmallValues>(index); },
       [] { return std::size_t{13}; }},
      plainly());
  run_to_end(job);
  EXPECT_EQ(outcome_json(job)["prime"], true);
  EXPECT_EQ(run_json(job)["errors"]["roundoff"], 4);
}

TEST(Prp, DoesNoWorkOnARingThatCannotCompare) {
  Sabotage sabotage{.damage = nullptr, .comparisons_always_pass = true};
  EXPECT_THAT(message_of<MachineError>([&] {
                finished_despite<PrpJob, PrpWork>(sabotage, test_of("prp", kPrime), plainly());
              }),
              HasSubstr("known-answer test"));
  EXPECT_EQ(sabotage.squarings, 0);
}

// At these, the first coefficient to pass 0.47 of the modulus wraps around to below it.
TEST(Ll, SeesAnExactTransformOverflow) {
  JobSettings settings = on_device();
  settings.length = 256;
  for (const auto& [transform, exponent] : {std::pair{"m61", 7121U}, {"m31", 3323U}}) {
    settings.transform = transform;
    const auto job = finished(test_of("ll", exponent), settings);
    EXPECT_EQ(outcome_json(*job)["res64"], res64(plain_residue("ll", exponent))) << transform;
  }
}

TEST(Ll, AZeroedBufferNeverPassesForAPrime) {
  for (const std::uint64_t iteration : {1U, 128U, 2000U, kComposite - 3, kComposite - 2}) {
    Sabotage sabotage{iteration, zero};
    const auto job =
        finished_despite<LlJob, LlWork>(sabotage, test_of("ll", kComposite), run_once(on_device()));
    EXPECT_EQ(outcome_json(*job)["res64"], res64(plain_residue("ll", kComposite))) << iteration;
    EXPECT_EQ(run_json(*job)["errors"]["zero"], 1) << iteration;
  }
}

TEST(Ll, NeverTrustsAValueWhoseSuccessorsAllFail) {
  const auto symbol = [](const mpz_class& x) {
    return mpz_jacobi(x.get_mpz_t(), modulus(kPrime).get_mpz_t());
  };
  Sabotage sabotage{128, [&](mpz_class value) {
                      while (symbol(value - 2) != -1 || symbol(value * value - 4) != 1) ++value;
                      return value;
                    }};
  const auto job =
      finished_despite<LlJob, LlWork>(sabotage, test_of("ll", kPrime, 128), run_once(plainly()));
  EXPECT_EQ(outcome_json(*job)["res64"], res64(plain_residue("ll", kPrime, 128)));
}

TEST(Ll, MendsTheFlipsThatChangeTheJacobiSymbol) {
  for (const std::uint64_t iteration : {1U, 128U, kPrime - 3}) {
    Sabotage sabotage{iteration, flip_that_is(true)};
    const auto job =
        finished_despite<LlJob, LlWork>(sabotage, test_of("ll", kPrime), run_once(on_device()));
    EXPECT_EQ(outcome_json(*job)["prime"], true) << iteration;
    EXPECT_EQ(run_json(*job)["errors"]["jacobi"], 1) << iteration;
  }
}

TEST(Ll, TheTwinMendsTheFlipsThatTheJacobiSymbolMisses) {
  for (const std::uint64_t iteration : {1U, 128U, 129U, kPrime - 3}) {
    Sabotage sabotage{iteration, flip_that_is(false)};
    const auto job = finished_despite<LlJob, LlWork>(sabotage, test_of("ll", kPrime), on_device());
    EXPECT_EQ(outcome_json(*job)["prime"], true) << iteration;
    EXPECT_EQ(run_json(*job)["errors"]["repeat"], 1) << iteration;
    EXPECT_EQ(run_json(*job)["iterations_run_once"], 0);
  }
}

// As after a flipped bit in a table. A twin with the same shift would go wrong in the same way.
TEST(Ll, TheTwinNoticesAFaultThatEverySquaringHas) {
  struct AlwaysWrong final : GmpRing {
    using GmpRing::GmpRing;
    void square(Register target, std::uint64_t times, Affine then) override {
      GmpRing::square(target, times, then);
      if (has_begun) load(target, read(target) + 1);
    }
    void load(Register target, const mpz_class& value) override {
      has_begun = has_begun || is_start_value(value);
      GmpRing::load(target, value);
    }
    bool has_begun = false;
  };
  const WorkUnit unit = test_of("ll", kComposite);
  LlJob job(*unit.as<LlWork>(),
            {"made-up", [](std::size_t) { return std::make_unique<AlwaysWrong>(kComposite); }},
            plainly());
  EXPECT_THAT(message_of<MachineError>([&] { run_to_end(job); }), HasSubstr("its twin"));
}

TEST(Ll, KeepsItsRandomShiftAcrossACheckpoint) {
  const WorkUnit unit = test_of("ll", kComposite);
  std::set<std::uint32_t> shifts;
  for (int run = 0; run < 5; ++run) {
    const auto first = make_job(unit, run_once(plainly()));
    for (Steps steps = first->run(); state_json(*first).at("iteration") == 0;) steps.advance();
    const auto second = make_job(unit, plainly());
    restore(*second, state_json(*first));
    run_to_end(*second);
    EXPECT_EQ(outcome_json(*second)["res64"], res64(plain_residue("ll", kComposite)));
    EXPECT_EQ(run_json(*second)["shift"], run_json(*first)["shift"]);
    shifts.insert(run_json(*second)["shift"].get<std::uint32_t>());
  }
  EXPECT_GT(shifts.size(), 1);
  EXPECT_THAT(shifts, testing::Each(testing::AllOf(testing::Gt(0), testing::Lt(kComposite))));
}

TEST(Ll, StartsFromFourWithTheShiftThatItReports) {
  struct Watched final : GmpRing {
    explicit Watched(mpz_class& seen) : GmpRing(kComposite), start(seen) {}
    void load(Register target, const mpz_class& value) override {
      if (target == Register{0}) start = value;
      GmpRing::load(target, value);
    }
    mpz_class& start;
  };
  mpz_class start;
  const WorkUnit unit = test_of("ll", kComposite, 10);
  LlJob job(*unit.as<LlWork>(),
            {"made-up", [&](std::size_t) { return std::make_unique<Watched>(start); }}, plainly());
  run_to_end(job);
  EXPECT_EQ(start, power_of_two((run_json(job)["shift"].get<std::uint32_t>() + 2) % kComposite));
}

// The twin would agree with it, and the Jacobi symbol might.
TEST(Ll, DoesNoWorkOnARingThatDropsAShiftedAddend) {
  struct Drops final : GmpRing {
    using GmpRing::GmpRing;
    RingInfo info() const override { return {"made-up", 256}; }
    void square(Register target, std::uint64_t times, Affine then) override {
      GmpRing::square(target, times, then.shift.bits == 0 ? then : Affine{});
    }
  };
  const WorkUnit unit = test_of("ll", kComposite);
  LlJob job(*unit.as<LlWork>(),
            {"made-up", [](std::size_t) { return std::make_unique<Drops>(kComposite); }},
            plainly());
  EXPECT_THAT(message_of<MachineError>([&] { run_to_end(job); }), HasSubstr("known-answer test"));
}

TEST(Ll, SaysHowMuchOfItHadNoTwin) {
  const WorkUnit unit = test_of("ll", kPrime);
  const auto first = make_job(unit, run_once(plainly()));
  for (Steps steps = first->run(); state_json(*first).at("iteration") == 0;) steps.advance();
  const auto second = make_job(unit, plainly());
  restore(*second, state_json(*first));
  run_to_end(*second);
  EXPECT_EQ(run_json(*second)["iterations_run_once"], state_json(*first).at("iteration"));
}

// Left to themselves, the Jacobi checks of this exponent would be 2 s apart.
TEST(Ll, WithoutATwinNoMoreThanTwoCheckpointPeriodsAreEverUnchecked) {
  constexpr double kPeriod = 0.4;
  const auto job = make_job(test_of("ll", 444'443), run_once(plainly()));
  job->set_checkpoint_period(kPeriod);
  Steps steps = job->run();
  // Counted at the best pace seen, since a busy machine may delay the check's own thread.
  double seconds_per_squaring = HUGE_VAL;
  double verified = 0;
  while (verified == 0) {
    steps.advance();
    if (job->fraction_done() == 0) continue;
    seconds_per_squaring =
        std::min(seconds_per_squaring, dynamic_cast<RingJob&>(*job).ring().seconds_per_squaring());
    verified = state_json(*job).at("verified_iteration").get<double>();
  }
  EXPECT_LT(verified * seconds_per_squaring, 2 * kPeriod);
}

}  // namespace
}  // namespace residuum::mersenne
