// Follows many paths on the CPU's vector units, for as long as their low 64 bits decide their
// steps. After each stride those that are still up move together, so no lane waits for another.
#pragma once

#include <cstdint>
#include <span>

#include "client/simd/aligned_vector.hpp"
#include "core/collatz/heights.hpp"

namespace residuum::collatz {

inline constexpr unsigned kEarlyStrideSteps = 10;
inline constexpr unsigned kMaxEarlyStrides = 6;

// Paths that have all taken the same number of steps.
class PathQueue {
 public:
  // A round of them fits the first level of cache.
  static constexpr std::size_t kUsualSize = 768;

  // Once it is full there is room for 256 more.
  bool is_full() const { return size_ >= kUsualSize; }
  std::size_t size() const { return size_; }
  std::uint32_t id_at(std::size_t i) const { return static_cast<std::uint32_t>(states_[i] >> 32); }
  void clear() { size_ = 0; }

  // `spare` is how many odd steps they have taken beyond the least that keeps them up. The path
  // with the top bits a has the value image + a factor, and the id first_id + a.
  void add(std::span<const std::uint8_t> tops, std::uint64_t image, std::uint64_t factor,
           unsigned spare, std::uint32_t first_id);

 private:
  friend class EarlyStrides;
  static constexpr std::size_t kCapacity = kUsualSize + 256 + 16;

  std::size_t size_ = 0;
  simd::AlignedVector<std::uint64_t> values_ = simd::AlignedVector<std::uint64_t>(kCapacity);
  simd::AlignedVector<std::uint64_t> states_ = values_;
  simd::AlignedVector<std::uint64_t> entries_ = values_;
};

class EarlyStrides {
 public:
  // For paths that have taken so many steps.
  explicit EarlyStrides(unsigned steps);

  // How many strides may be taken, if no path that falls in them may have reached this height.
  unsigned count_below(int height) const;
  // Leaves the paths that are still up. Returns all odd steps of the others, from their starts.
  std::uint64_t take(unsigned strides, PathQueue& queue) const;

  const std::vector<std::uint64_t>& table() const { return table_; }

 private:
  unsigned steps_;
  std::vector<std::uint64_t> table_;  // For each stride, an entry for each value of the low bits.
};

}  // namespace residuum::collatz
