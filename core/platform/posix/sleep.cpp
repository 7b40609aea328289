#include "core/platform/sleep.hpp"

#include <thread>

#include "core/platform/clock.hpp"

namespace residuum::platform {

void sleep_precisely(double seconds) {
  std::this_thread::sleep_for(Seconds(seconds));
}

}  // namespace residuum::platform
