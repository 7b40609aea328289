#include "core/mersenne/lengths.hpp"

#include <algorithm>
#include <cmath>

namespace residuum::mersenne {
namespace {

constexpr std::size_t kShortest = 64;
constexpr std::size_t kLongest = std::size_t{64} << 20;

double bits_per_word(std::size_t length, std::uint32_t exponent) {
  return exponent / static_cast<double>(length);
}

}  // namespace

const std::vector<std::size_t>& transform_lengths() {
  static const std::vector<std::size_t> lengths = [] {
    constexpr std::size_t kLeastPowerOfTwo = 16;
    std::vector<std::size_t> all;
    for (const std::size_t odd : {1U, 3U, 5U, 7U, 9U, 15U, 21U, 25U, 27U, 35U, 45U}) {
      for (std::size_t length = odd * kLeastPowerOfTwo; length <= kLongest; length *= 2) {
        if (length >= kShortest) all.push_back(length);
      }
    }
    std::ranges::sort(all);
    return all;
  }();
  return lengths;
}

double safe_bits_per_word(std::size_t length) {
  // Fitted to measured round-off: see docs/mersenne.md.
  return 24.2 - 0.268 * std::log2(length);
}

bool is_safe(std::size_t length, std::uint32_t exponent) {
  return bits_per_word(length, exponent) <= safe_bits_per_word(length);
}

bool can_hold(std::size_t length, std::uint32_t exponent) {
  // A carry is absorbed within two words, and what is left of it grows with the square root of the
  // length. With fewer bits than this it would outgrow the word.
  const double fewest = std::log2(length) / 2 + 1.5;
  constexpr double kMost = 28;
  const double bits = bits_per_word(length, exponent);
  return bits >= fewest && bits <= kMost;
}

std::vector<std::size_t> lengths_holding(std::uint32_t exponent) {
  std::vector<std::size_t> lengths = transform_lengths();
  std::erase_if(lengths, [&](std::size_t length) { return !can_hold(length, exponent); });
  return lengths;
}

}  // namespace residuum::mersenne
