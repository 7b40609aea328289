#include "client/jobs/collatz/late_strides.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/collatz/path.hpp"

namespace residuum::collatz {
namespace {

Stride stride_of(std::uint32_t value) {
  std::uint32_t factor = 1;
  std::uint32_t odd_steps = 0;
  int drop = 0;
  for (unsigned step = 1; step <= kLateStrideSteps; ++step, value = next_value(value)) {
    factor *= 1 + 2 * (value & 1);
    odd_steps += value & 1;
    drop = std::max(drop, -height_after(step, odd_steps));
  }
  return {factor & 0xFFFFF, odd_steps & 0xFFF, value & 0xFFFFF,
          static_cast<std::uint32_t>(drop) & 0xFFF};
}

void advance(LongPath& path, Stride stride) {
  path.value = stride.after(path.value);
  path.height += height_after(kLateStrideSteps, stride.odd_steps);
}

}  // namespace

LateStrides::LateStrides(unsigned steps) : steps_(steps) {
  for (std::uint32_t bits = 0; bits < 1U << kLateStrideSteps; ++bits)
    table_.push_back(stride_of(bits));
}

// All paths take each stride in turn, without a branch. One path alone would wait for every load.
void LateStrides::follow(std::span<LongPath> paths, unsigned steps_outlasted, int ceiling) const {
  const int too_high = ceiling - height_after(kLateStrideSteps, kLateStrideSteps);
  const unsigned outlasted = steps_outlasted / kLateStrideSteps;
  for (unsigned stride = 0; stride < outlasted; ++stride) {
    for (LongPath& path : paths) {
      if (path.height < too_high) advance(path, stride_from(path.value));
    }
  }
  std::vector<LongPath*> up(paths.size());
  std::iota(up.begin(), up.end(), paths.data());
  const unsigned max_strides = (kMaxStepsByHeight - steps_) / kLateStrideSteps;
  for (unsigned strides = outlasted + 1; strides <= max_strides && !up.empty(); ++strides) {
    std::size_t kept = 0;
    for (LongPath* path : up) {
      const Stride stride = stride_from(path->value);
      const unsigned is_low = path->height < too_high ? 1 : 0;
      const unsigned falls = std::cmp_less_equal(path->height, stride.drop) ? 1 : 0;
      path->strides = static_cast<std::uint16_t>((is_low & falls) * strides);
      path->last_bits = static_cast<std::uint16_t>(path->value);
      path->last_height = path->height;
      advance(*path, stride);
      up[kept] = path;
      kept += is_low & ~falls;
    }
    up.resize(kept);
  }
}

unsigned LateStrides::odd_steps_of(const LongPath& fallen) const {
  unsigned steps = steps_ + (fallen.strides - 1U) * kLateStrideSteps;
  std::uint32_t value = fallen.last_bits;
  for (int height = fallen.last_height; height > 0; ++steps, value = next_value(value))
    height += height_after(1, value & 1);
  return min_odd_steps(steps) - 1;
}

}  // namespace residuum::collatz
