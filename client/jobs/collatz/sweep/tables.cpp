#include "client/jobs/collatz/sweep/tables.hpp"

#include <algorithm>

namespace residuum::sweep {
namespace {

constexpr unsigned kHalfBits = kExtensionBits / 2;
constexpr std::uint32_t kHalves = 1U << kHalfBits;

std::uint32_t low_power(std::uint32_t base, unsigned exponent) {
  std::uint32_t power = 1;
  for (unsigned i = 0; i < exponent; ++i) power *= base;
  return power;
}

std::uint32_t first_top(const Shard& shard) {
  return static_cast<std::uint32_t>(shard.first_start() >> shard.leaf_bits());
}

// Twelve steps, from the height 0 and from what the rules remember of the steps before.
struct Half {
  std::uint32_t value;
  Stretch stretch;
  std::uint32_t factor = 1;
  int height = 0;
  int bar = INT16_MIN;

  Half(std::uint32_t low_bits, Stretch before) : value(low_bits), stretch(before) {
    for (unsigned step = 0; step < kHalfBits; ++step, value = next_value(value)) {
      stretch.step((value & 1) != 0);
      factor *= 1 + 2 * (value & 1);
      height += height_after(1, value & 1);
      bar = std::max(bar, stretch.bar().height - height);
    }
  }
};

// The bars of all second halves, for each memory that a first half can leave.
class SecondHalves {
 public:
  std::size_t row_after(const Stretch& memory) {
    const auto row =
        static_cast<std::size_t>(std::ranges::find(memories_, memory) - memories_.begin());
    if (row == memories_.size()) {
      memories_.push_back(memory);
      for (std::uint32_t bits = 0; bits < kHalves; ++bits) {
        bars_.push_back(static_cast<std::int16_t>(Half(bits, memory).bar));
      }
    }
    return row;
  }

  int bar(std::size_t row, std::uint32_t value) const {
    return bars_[row * kHalves + value % kHalves];
  }

 private:
  std::vector<Stretch> memories_;
  Bars bars_;
};

}  // namespace

Bars find_bars() {
  std::vector<std::pair<Half, std::size_t>> firsts;
  SecondHalves seconds;
  for (std::uint32_t low = 0; low < kHalves; ++low) {
    const Half first(low, {});
    firsts.emplace_back(first, seconds.row_after(first.stretch));
  }
  Bars bars;
  bars.reserve(kExtensions);
  for (std::uint32_t high = 0; high < kHalves; ++high) {
    for (const auto& [first, row] : firsts) {
      const int later = seconds.bar(row, first.value + high * first.factor) - first.height;
      bars.push_back(static_cast<std::int16_t>(std::max(first.bar, later)));
    }
  }
  return bars;
}

VectorClasses vector_classes(unsigned leaf_bits) {
  const unsigned least = collatz::min_odd_steps(leaf_bits);
  // No bar is higher than that of even steps alone.
  const unsigned unpruned = collatz::min_odd_steps(leaf_bits + kLookAhead);
  return {least, unpruned - least + 1};
}

std::vector<std::uint32_t> look_ahead_vector(const Bars& bars, unsigned leaf_bits,
                                             unsigned odd_steps) {
  const int height = height_after(leaf_bits, odd_steps);
  // Bits in their natural order first: picking from those stays within the cache.
  std::vector<std::uint8_t> survivors(kExtensions / 8);
  for (std::uint32_t byte = 0; byte < survivors.size(); ++byte) {
    unsigned bits = 0;
    for (unsigned bit = 0; bit < 8; ++bit) bits |= (height > bars[8 * byte + bit] ? 1U : 0U) << bit;
    survivors[byte] = static_cast<std::uint8_t>(bits);
  }
  const std::uint32_t factor = low_power(3, odd_steps);
  std::vector<std::uint32_t> words(kWordsPerVector);
  std::uint32_t value = 0;
  for (std::uint32_t& word : words) {
    std::uint32_t bits = 0;
    for (unsigned bit = 0; bit < 32; ++bit, value = (value + factor) % kExtensions) {
      bits |= (survivors[value / 8] >> value % 8 & 1U) << bit;
    }
    word = bits;
  }
  return words;
}

std::uint32_t first_word(const Shard& shard) {
  return first_top(shard) / 32;
}

std::uint32_t small_leaves(const Shard& shard, const ResidueClass& prefix) {
  const Uint128 least = shard.min_followed();
  if (first_top(shard) > 0 || prefix.low_bits >= least) return 0;
  return static_cast<std::uint32_t>((least - 1 - prefix.low_bits) >> prefix.steps) + 1;
}

std::vector<std::uint32_t> start_masks(const Shard& shard) {
  const auto spacing = static_cast<unsigned>((Uint128{1} << shard.leaf_bits()) % 9);
  std::vector<std::uint32_t> masks(std::size_t{kMaskRows} * kWordsPerLeaf);
  for (unsigned row = 0; row < kMaskRows; ++row) {
    for (unsigned top = first_top(shard) + row / 9; top < kTops; ++top) {
      if (Thresholds().skips((row + top * spacing) % 9)) continue;
      masks[top / 32 * kMaskRows + row] |= 1U << top % 32;
    }
  }
  return masks;
}

std::uint32_t inverse_power_of_three(unsigned odd_steps) {
  constexpr std::uint32_t kThird = 0xAAAA'AAAB;
  return low_power(kThird, odd_steps);
}

}  // namespace residuum::sweep
