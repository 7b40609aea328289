#include "core/base/thread_pool.hpp"

#include <gmock/gmock.h>

#include <set>

#include "core/platform/process.hpp"
#include "tests/support/latch.hpp"

namespace residuum {
namespace {

TEST(ThreadPool, RunsEachTaskOnceInEveryRun) {
  ThreadPool pool(4);
  for (std::size_t count = 0; count < 300; ++count) {
    std::vector<int> calls(count);
    pool.run(count, [&](std::size_t index, unsigned /*thread*/) { ++calls[index]; });
    ASSERT_THAT(calls, testing::Each(1));
  }
}

// Each task waits for the others, so the test would hang if a thread slept on.
TEST(ThreadPool, WakesEveryThreadAndUsesNoTimeBetweenRuns) {
  ThreadPool pool(3);
  for (int run = 0; run < 2; ++run) {
    Latch all_there(3);
    std::vector<unsigned> threads(3);
    pool.run(3, [&](std::size_t index, unsigned thread) {
      threads[index] = thread;
      all_there.arrive_and_wait();
    });
    EXPECT_THAT(threads, testing::UnorderedElementsAre(0, 1, 2));
    const double before = platform::process_seconds();
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    EXPECT_LT(platform::process_seconds() - before, 0.05);
  }
}

TEST(ThreadPool, PassesAnErrorOnAndCanRunAgain) {
  ThreadPool pool(3);
  const auto fail_once = [](std::size_t index, unsigned /*thread*/) {
    if (index == 17) throw std::out_of_range("17");
  };
  EXPECT_THROW(pool.run(100, fail_once), std::out_of_range);
  EXPECT_NO_THROW(pool.run(17, fail_once));
}

}  // namespace
}  // namespace residuum
