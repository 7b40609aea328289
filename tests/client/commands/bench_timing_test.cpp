#include "client/commands/bench_timing.hpp"

#include <gmock/gmock.h>

namespace residuum {
namespace {

// A unit takes a millisecond, and a check three seconds. The CPU is busy for all of a check, and
// for 2% of the rest.
Stretch stretch_of(double units) {
  return {units / 1000 + 3, units / 50'000 + 3, units};
}

TEST(BenchTiming, CountsOneCheckInTwoMinutesHoweverShortTheStretch) {
  for (const double units : {4000, 20'000, 120'000}) {
    EXPECT_NEAR(as_in_long_run(stretch_of(1000), stretch_of(units)).seconds / units, 1.025e-3,
                1e-9);
    EXPECT_NEAR(as_in_long_run(stretch_of(1000), stretch_of(units)).cpu_seconds / units, 4.5e-5,
                1e-9);
  }
}

TEST(BenchTiming, CountsTheWholeCheckWhereItCannotBeToldFromTheWork) {
  EXPECT_EQ(as_in_long_run(stretch_of(1000), stretch_of(2000)).seconds, 5);
  EXPECT_EQ(as_in_long_run({9, 0, 1000}, stretch_of(4000)).seconds, 7);
}

}  // namespace
}  // namespace residuum
