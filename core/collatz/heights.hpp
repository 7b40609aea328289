// A path with c odd steps among its first j is at the height 485c - 306j. Until it falls, it stays
// below its start times 2^(height / 306). docs/sweep.md proves that, for starts from kMinStart up.
#pragma once

#include <algorithm>
#include <cmath>

namespace residuum::collatz {

inline constexpr int kBit = 306;
inline constexpr int kTripling = 485;
inline constexpr int kOddStep = kTripling - kBit;
// Up to this step, a path falls just when its height is first 0 or less.
inline constexpr unsigned kMaxStepsByHeight = 1024;

constexpr int height_after(unsigned steps, unsigned odd_steps) {
  return kTripling * static_cast<int>(odd_steps) - kBit * static_cast<int>(steps);
}

// Of a path that has not fallen after so many steps.
constexpr unsigned min_odd_steps(unsigned steps) {
  return kBit * steps / kTripling + 1;
}

// No path that falls within so many steps gets higher.
constexpr int max_height_before_fall(unsigned steps) {
  return kOddStep * static_cast<int>(min_odd_steps(steps) - 1);
}

// No path from a start up to `start` reaches `peak` while it stays below this height.
inline int ceiling_for(double peak, double start) {
  constexpr double kMaxRatio = 0x1p200;
  return static_cast<int>(kBit * std::log2(std::clamp(peak / start, 1.0, kMaxRatio))) - 1;
}

}  // namespace residuum::collatz
