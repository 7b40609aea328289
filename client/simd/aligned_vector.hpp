// Memory that vectors can be loaded from, in huge pages if there is much of it.
#pragma once

#include <new>
#include <vector>

#include "core/platform/cpu.hpp"

namespace residuum::simd {

template <typename Element>
class AlignedAllocator {
 public:
  using value_type = Element;

  AlignedAllocator() = default;
  template <typename Other>
  explicit AlignedAllocator(const AlignedAllocator<Other>& /*other*/) {}

  Element* allocate(std::size_t count) {
    void* const start = ::operator new(count * sizeof(Element), alignment(count));
    if (is_huge(count)) platform::prefer_huge_pages(start, count * sizeof(Element));
    return static_cast<Element*>(start);
  }
  void deallocate(Element* start, std::size_t count) { ::operator delete(start, alignment(count)); }

  bool operator==(const AlignedAllocator&) const = default;

 private:
  static constexpr std::size_t kHugePage = 2 << 20;
  static constexpr std::size_t kTwoCacheLines = 128;  // CPUs fetch them in pairs.

  static bool is_huge(std::size_t count) { return count * sizeof(Element) >= kHugePage; }
  static std::align_val_t alignment(std::size_t count) {
    return std::align_val_t{is_huge(count) ? kHugePage : kTwoCacheLines};
  }
};

template <typename Element>
using AlignedVector = std::vector<Element, AlignedAllocator<Element>>;

}  // namespace residuum::simd
