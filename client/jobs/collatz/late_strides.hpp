// Follows paths in 128 bits on the CPU, twelve steps at a time, and judges their falls by height.
#pragma once

#include <span>
#include <vector>

#include "core/base/integer.hpp"
#include "core/collatz/heights.hpp"

namespace residuum::collatz {

inline constexpr unsigned kLateStrideSteps = 12;

// What twelve steps do to the values with the same low bits.
struct Stride {
  std::uint32_t factor : 20;
  std::uint32_t odd_steps : 12;
  std::uint32_t term : 20;
  std::uint32_t drop : 12;  // The most by which the height gets below where it began.

  Uint128 after(Uint128 value) const { return (value >> kLateStrideSteps) * factor + term; }
};

struct LongPath {
  Uint128 value;
  int height;
  std::uint32_t id;
  // The rest is found. No strides means that the path must be followed exactly, from its start.
  std::uint16_t strides = 0;
  std::uint16_t last_bits = 0;  // Where the stride of the fall began.
  int last_height = 0;
};

class LateStrides {
 public:
  // For paths that have taken so many steps.
  explicit LateStrides(unsigned steps);

  const Stride& stride_from(Uint128 value) const {
    return table_[static_cast<std::uint32_t>(value) % (1U << kLateStrideSteps)];
  }

  // They are known to outlast so many more steps. It gives up on a path that might reach the height
  // `ceiling`, which must mean no more than 2^128.
  void follow(std::span<LongPath> paths, unsigned steps_outlasted, int ceiling) const;
  // From its start to its fall.
  unsigned odd_steps_of(const LongPath& fallen) const;

  const std::vector<Stride>& table() const { return table_; }

 private:
  unsigned steps_;
  std::vector<Stride> table_;
};

}  // namespace residuum::collatz
