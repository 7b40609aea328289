#include "client/fft/gpu/tuner.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "client/opencl/api.hpp"
#include "core/mersenne/gmp_ring.hpp"
#include "tests/support/latch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace residuum::mersenne {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The size of a plan's groups names it here, and says how it behaves.
enum Behaviour : std::uint32_t {
  kWrong = 2,
  kWrongInRuns,
  kCoarse,
  kBroken,
  kCrowded,
  kUncompilable,
  kFatal,
  kFast = 10,
  kSlow = 80
};

class MadeUpRing final : public GmpRing {
 public:
  explicit MadeUpRing(std::uint32_t behaviour) : GmpRing(521), behaviour_(behaviour) {
    if (behaviour == kBroken) throw MachineError("it does not launch");
    if (behaviour == kFatal) throw opencl::DriverFailure("the device has stalled");
    if (behaviour == kCrowded) throw TemporaryError("a game has the memory");
  }

  RingInfo info() const override { return {"made-up", 64, false, 0.4}; }
  double take_roundoff() override { return behaviour_ == kCoarse ? 0.45 : 0.1; }
  void square(Register target, std::uint64_t times, Affine then) override {
    if (behaviour_ == kWrong || (behaviour_ == kWrongInRuns && times > 1)) ++then.addend;
    GmpRing::square(target, times, then);
    std::this_thread::sleep_for(std::chrono::microseconds(times * behaviour_ * 10));
  }

 private:
  std::uint32_t behaviour_;
};

Candidate candidate(std::uint32_t behaviour, double estimate = 1e-9,
                    const char* transform = "fp64") {
  return {{&transform_named(transform), {{2, 2}, 2, behaviour, true}, 1, {{2, 4}, 2, 2, false}},
          estimate};
}

void compile_at_once(const Plan& plan) {
  if (plan.columns.items == kUncompilable) throw MachineError("it does not compile");
}

class Tuners : public testing::Test {
 protected:
  Tuner tuner(const std::vector<Candidate>& candidates) const {
    return {candidates, device_, {Cache(folder_.path())}};
  }

  // Returns which were tried.
  static std::vector<std::uint32_t> search(Tuner& tuner, double seconds = 100,
                                           std::size_t max_plans = 100) {
    std::vector<std::uint32_t> tried;
    const auto make_ring = [&](const Plan& plan) {
      tried.push_back(plan.columns.items);
      return std::make_unique<MadeUpRing>(plan.columns.items);
    };
    tuner.start(compile_at_once, 2, max_plans, 100);
    tuner.search(make_ring, 521, seconds, 0.03).run_to_end();
    return tried;
  }

  static int compiled(Tuner& tuner, double seconds_to_beat) {
    const auto count = std::make_shared<std::atomic<int>>();
    tuner.start([count](const Plan& /*plan*/) { ++*count; }, 2, 100, seconds_to_beat);
    while (!tuner.has_compiled()) std::this_thread::yield();
    return *count;
  }

  ScratchFolder folder_;
  opencl::Device device_;
};

TEST_F(Tuners, TheFastestThatIsRightWins) {
  Tuner subject =
      tuner({candidate(kWrong), candidate(kWrongInRuns), candidate(kCoarse), candidate(kBroken),
             candidate(kUncompilable), candidate(kSlow), candidate(kFast)});
  EXPECT_EQ(search(subject).size(), 6);
  EXPECT_EQ(subject.choice().plan.columns.items, kFast);
  EXPECT_THAT(subject.choice().reason, HasSubstr("fastest of 2 timed"));
}

TEST_F(Tuners, TheWinnerIsRememberedForOneDeviceAndDriver) {
  const std::vector<Candidate> both = {candidate(kSlow), candidate(kFast)};
  Tuner first = tuner(both);
  EXPECT_TRUE(first.is_wanted());
  search(first);
  EXPECT_FALSE(tuner(both).is_wanted());
  EXPECT_EQ(tuner(both).choice().plan.columns.items, kFast);
  device_.driver = "newer";
  EXPECT_TRUE(tuner(both).is_wanted());
  EXPECT_EQ(tuner(both).choice().plan.columns.items, kSlow);
}

TEST_F(Tuners, NothingIsRememberedIfAllAreWrong) {
  Tuner subject = tuner({candidate(kWrong)});
  search(subject);
  EXPECT_TRUE(tuner({candidate(kWrong)}).is_wanted());
}

TEST_F(Tuners, NothingIsRememberedIfARivalFailedForAPassingReason) {
  const std::vector<Candidate> both = {candidate(kCrowded), candidate(kSlow)};
  Tuner subject = tuner(both);
  search(subject);
  EXPECT_EQ(subject.choice().plan.columns.items, kSlow);
  EXPECT_TRUE(tuner(both).is_wanted());
}

TEST_F(Tuners, AWinnerThatIsGivenUpLeavesTheSearchToBeDoneAgain) {
  const std::vector<Candidate> both = {candidate(kSlow), candidate(kFast)};
  Tuner subject = tuner(both);
  search(subject);
  EXPECT_TRUE(subject.give_up_choice());
  EXPECT_EQ(subject.choice().plan.columns.items, kSlow);
  EXPECT_TRUE(subject.is_wanted());
  EXPECT_FALSE(subject.give_up_choice());
}

TEST_F(Tuners, SuspensionTakesNoneOfTheTime) {
  Tuner subject = tuner({candidate(kSlow), candidate(kFast)});
  subject.start(compile_at_once, 1, 2, 1);
  Steps steps = subject.search(
      [](const Plan& plan) { return std::make_unique<MadeUpRing>(plan.columns.items); }, 521, 1.5,
      0.03);
  steps.advance();
  std::this_thread::sleep_for(std::chrono::milliseconds(800));
  steps.run_to_end();
  EXPECT_EQ(subject.choice().plan.columns.items, kFast);
}

TEST_F(Tuners, EachTransformGetsATrialHoweverShortTheTime) {
  Tuner subject =
      tuner({candidate(kSlow), candidate(kSlow + 1), candidate(kFast, 2e-9, "m31+m61")});
  EXPECT_THAT(search(subject, 0), ElementsAre(kSlow, kFast));
  EXPECT_EQ(subject.choice().plan.transform->name, "m31+m61");
}

TEST_F(Tuners, WhatCannotWinIsNotTimed) {
  Tuner subject = tuner({candidate(kFast), candidate(kSlow, 1, "m31+m61")});
  EXPECT_THAT(search(subject), ElementsAre(kFast));
}

TEST_F(Tuners, AShortTuningTakesTheLikeliestOfThoseThatMayWin) {
  Tuner subject = tuner({candidate(kFast, 1.1e-4), candidate(kSlow, 1e-4),
                         candidate(kFast + 1, 1.15e-4), candidate(kFast + 2, 1.5e-4)});
  EXPECT_THAT(search(subject, 100, 2), ElementsAre(kSlow, kFast));
  EXPECT_EQ(compiled(subject, 100), 4);
  EXPECT_EQ(compiled(subject, 1e-4), 3);
  EXPECT_EQ(compiled(subject, 1e-9), 3);
}

TEST_F(Tuners, PlansCompileSideBySideWhileTheCallerGoesOn) {
  Tuner subject = tuner({candidate(kSlow), candidate(kFast)});
  const auto meeting = std::make_shared<Latch>(3);
  subject.start([meeting](const Plan& /*plan*/) { meeting->arrive_and_wait(); }, 2, 2, 1);
  EXPECT_FALSE(subject.has_compiled());
  meeting->arrive_and_wait();
  while (!subject.has_compiled()) std::this_thread::yield();
}

TEST_F(Tuners, CompilingKeepsJustAheadOfTheTrials) {
  const auto may_start = std::make_shared<Latch>(1);
  const auto count = std::make_shared<std::atomic<int>>();
  const auto compile = [may_start, count](const Plan& /*plan*/) {
    may_start->wait();
    ++*count;
  };
  CompileQueue queue(std::vector(20, candidate(kFast).plan), compile, 2);
  Steps first = queue.wait_for(0);
  first.advance();
  may_start->count_down();
  while (*count < 3) std::this_thread::yield();
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_EQ(*count, 3);
  queue.wait_for(19).run_to_end();
  while (!queue.is_done()) std::this_thread::yield();
  EXPECT_EQ(*count, 20);
}

TEST_F(Tuners, ALostDeviceEndsTheSearchAndIsRiskedOnlyTwice) {
  const std::vector<Candidate> all = {candidate(kSlow), candidate(kFatal), candidate(kFatal),
                                      candidate(kFast)};
  for (int starts = 0; starts < 2; ++starts) {
    Tuner subject = tuner(all);
    EXPECT_TRUE(subject.is_wanted());
    EXPECT_THAT(search(subject), ElementsAre(kSlow, kFatal, kFatal));
  }
  EXPECT_FALSE(tuner(all).is_wanted());
}

TEST_F(Tuners, TwoThatNeverEndKeepAThirdFromStarting) {
  const std::vector<Candidate> both = {candidate(kSlow), candidate(kFast)};
  {
    Tuner first = tuner(both);
    Tuner second = tuner(both);
    first.start(compile_at_once, 1, 2, 1);
    EXPECT_TRUE(tuner(both).is_wanted());
    second.start(compile_at_once, 1, 2, 1);
    EXPECT_FALSE(tuner(both).is_wanted());
  }
  EXPECT_TRUE(tuner(both).is_wanted());
}

}  // namespace
}  // namespace residuum::mersenne
