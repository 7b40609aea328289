// The least number of odd steps that keeps a path up rises by one at 63% of all steps. A path falls
// at such a rise, and then has just the number from before it. So counting the rises that paths get
// past counts their odd steps.
#include "client/jobs/collatz/early_strides.hpp"

#include <algorithm>
#include <array>

#include "client/simd/targets.hpp"
#include "core/collatz/path.hpp"

namespace residuum::collatz {
namespace {

constexpr std::size_t kEntries = 1 << kEarlyStrideSteps;

// An entry has 16 bits each of a factor and a term, such that the stride ends at
// (value >> 10) factor + term. Its number of odd steps follows in 4 bits. Then come 4 bits for each
// number of spare odd steps from 0 to 6: how many of the stride's rises such a path misses.
//
// A path's state has its id in the upper half, and in the lower the place of its 4 bits in an
// entry.
constexpr int kTermPlace = 16;
constexpr int kOddStepsPlace = 32;
constexpr unsigned kMissesPlace = 36;

struct Round {
  const std::uint64_t* table;
  std::uint64_t rises;
  std::uint64_t* values;
  std::uint64_t* states;
  std::uint64_t* entries;
  std::size_t size;
  std::uint64_t rises_passed = 0;
};

}  // namespace
}  // namespace residuum::collatz

#define HWY_TARGET_INCLUDE "client/jobs/collatz/early_strides-inl.hpp"
#include <hwy/foreach_target.h>
#include HWY_TARGET_INCLUDE

namespace residuum::collatz {
namespace {

HWY_EXPORT(take_stride);

std::uint64_t entry_of(std::uint64_t low_bits, unsigned steps_before) {
  std::uint64_t entry = 0;
  std::uint64_t factor = 1;
  unsigned odd_steps = 0;
  unsigned spare_needed = 0;
  for (unsigned step = steps_before; step < steps_before + kEarlyStrideSteps; ++step) {
    factor *= 1 + 2 * (low_bits & 1);
    odd_steps += low_bits & 1;
    low_bits = next_value(low_bits);
    if (min_odd_steps(step + 1) == min_odd_steps(step)) continue;
    const unsigned rises = min_odd_steps(step + 1) - min_odd_steps(steps_before);
    spare_needed = std::max(spare_needed, rises - std::min(rises, odd_steps));
    for (unsigned spare = 0; spare < spare_needed; ++spare)
      entry += std::uint64_t{1} << (kMissesPlace + 4 * spare);
  }
  return entry | std::uint64_t{odd_steps} << kOddStepsPlace | low_bits << kTermPlace | factor;
}

}  // namespace

void PathQueue::add(std::span<const std::uint8_t> tops, std::uint64_t image, std::uint64_t factor,
                    unsigned spare, std::uint32_t first_id) {
  const std::uint64_t state = std::uint64_t{first_id} << 32 | (kMissesPlace + 4 * spare);
  std::uint64_t* value = &values_[size_];
  std::uint64_t* next_state = &states_[size_];
  for (const std::uint64_t top : tops) {
    *value++ = image + top * factor;
    *next_state++ = state + (top << 32);
  }
  size_ += tops.size();
}

EarlyStrides::EarlyStrides(unsigned steps) : steps_(steps) {
  for (unsigned stride = 0; stride < kMaxEarlyStrides; ++stride) {
    for (std::uint64_t low_bits = 0; low_bits < kEntries; ++low_bits)
      table_.push_back(entry_of(low_bits, steps + stride * kEarlyStrideSteps));
  }
}

unsigned EarlyStrides::count_below(int height) const {
  unsigned count = kMaxEarlyStrides;
  while (count > 0 && max_height_before_fall(steps_ + count * kEarlyStrideSteps) >= height) --count;
  return count;
}

std::uint64_t EarlyStrides::take(unsigned strides, PathQueue& queue) const {
  Round round{nullptr,    0, queue.values_.data(), queue.states_.data(), queue.entries_.data(),
              queue.size_};
  unsigned steps = steps_;
  for (unsigned stride = 0; stride < strides; ++stride, steps += kEarlyStrideSteps) {
    round.table = &table_[stride * kEntries];
    round.rises = min_odd_steps(steps + kEarlyStrideSteps) - min_odd_steps(steps);
    HWY_DYNAMIC_DISPATCH(take_stride)(round);
  }
  const std::uint64_t of_all = queue.size_ * min_odd_steps(steps_) + round.rises_passed;
  queue.size_ = round.size;
  return of_all - queue.size_ * min_odd_steps(steps);
}

}  // namespace residuum::collatz
