#include "core/platform/background.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "core/platform/clock.hpp"

namespace residuum::platform {
namespace {

TEST(Background, PauseHaltsWorkThatNeverLooksUp) {
  std::atomic<long> count = 0;
  std::atomic<bool> enough = false;
  auto done = in_background([&] {
    while (!enough) ++count;
    return true;
  });
  while (count == 0) std::this_thread::yield();
  {
    const BackgroundPause pause;
    std::this_thread::sleep_for(Seconds(0.3));
    const long before = count;
    std::this_thread::sleep_for(Seconds(0.2));
    EXPECT_EQ(count, before);
  }
  enough = true;
  EXPECT_TRUE(done.get());
}

TEST(Background, NoWorkIsLostWhileOtherThreadsEnd) {
  for (int i = 0; i < 2000; ++i) {
    auto done = in_background([i] { return i; });
    ASSERT_EQ(done.wait_for(Seconds(60)), std::future_status::ready);
    ASSERT_EQ(done.get(), i);
  }
}

}  // namespace
}  // namespace residuum::platform
