// The clocks by which a job sizes its batches and its blocks.
#include "client/jobs/mersenne/checked_ring.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "core/mersenne/gmp_ring.hpp"
#include "core/mersenne/known_answer.hpp"

namespace residuum::mersenne {
namespace {

constexpr std::uint32_t kTinyExponent = 521;

// As under a duty cycle, the next wait for the device ends with the rest that is owed.
class RestingRing final : public GmpRing {
 public:
  explicit RestingRing(double& owed_seconds)
      : GmpRing(kTinyExponent), owed_seconds_(owed_seconds) {}

  double take_roundoff() override {
    std::this_thread::sleep_for(Seconds(std::exchange(owed_seconds_, 0)));
    return 0;
  }

 private:
  double& owed_seconds_;
};

TEST(CheckedRing, DoesNotTimeARestAsASquaring) {
  constexpr double kRestSeconds = 0.1;
  double owed = 0;
  CheckedRing ring(kTinyExponent, {"made-up", [&](std::size_t /*index*/) {
                                     return std::make_unique<RestingRing>(owed);
                                   }});
  for (Steps steps = ring.open(1); !steps.done(); owed = kRestSeconds) steps.advance();
  EXPECT_LT(ring.seconds_per_squaring(), kRestSeconds / 2);
}

// Its queue may have run dry meanwhile, and then any batch seems to take no time.
TEST(CheckedRing, LearnsNothingFromTheFirstBatchAfterAPause) {
  RingChoices choices{
      "made-up", [](std::size_t /*index*/) { return std::make_unique<GmpRing>(kTinyExponent); }};
  choices.batch_seconds = 1000;
  CheckedRing ring(kTinyExponent, choices);
  ring.open(1).run_to_end();
  const auto batch_grows = [&] {
    const std::uint64_t before = ring.batch();
    ring.square(kRandomResidue, before).run_to_end();
    return ring.batch() > before;
  };
  EXPECT_TRUE(batch_grows());
  for (int i = 0; i < 3; ++i) {
    ring.pause().run_to_end();
    EXPECT_FALSE(batch_grows());
  }
  EXPECT_TRUE(batch_grows());
}

}  // namespace
}  // namespace residuum::mersenne
