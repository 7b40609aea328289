// How much of a device the worker leaves to whatever else the machine is used for.
#pragma once

#include <algorithm>

#include "core/platform/sleep.hpp"

namespace residuum {

struct Throttle {
  static constexpr unsigned kMinDutyPercent = 10;

  bool is_gentle = false;
  unsigned duty_percent = 100;  // Of the time, for which the device may have work.

  // A batch may be one kernel, and longer ones cost the CPU less. One batch can be twice the last,
  // so these leave room below the 10 ms and the 50 ms for which a desktop may be kept waiting.
  double kernel_seconds() const { return is_gentle ? 0.004 : 0.03; }
  // With the rest that follows it.
  double batch_seconds() const { return kernel_seconds() + rest_after(kernel_seconds()); }

  bool rests() const { return duty_percent < 100; }
  double rest_after(double busy_seconds) const {
    return busy_seconds * (100 - duty_percent) / duty_percent;
  }

  void rest(double busy_seconds) const {
    // Orders are not heard during a rest, and a suspension with work in the queue looks like a long
    // batch.
    constexpr double kLongestRestSeconds = 0.9;
    if (rests()) platform::sleep_precisely(std::min(rest_after(busy_seconds), kLongestRestSeconds));
  }
};

}  // namespace residuum
