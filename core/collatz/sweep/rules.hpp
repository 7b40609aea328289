// Rule set 1: when a start need not be followed. docs/sweep.md proves each rule.
#pragma once

#include <cstdint>

#include "core/collatz/heights.hpp"
#include "core/collatz/path.hpp"

namespace residuum::sweep {

using collatz::height_after;
using collatz::kBit;
using collatz::kMinStart;
using collatz::kOddStep;
using collatz::kTripling;
using collatz::next_value;

inline constexpr unsigned kRuleSet = 1;

// From the lowest, a start's bits are its prefix, its extension and its top. The rules run over
// three stretches of its path: a step for each bit of the prefix, one for each of the extension,
// and the look-ahead.
inline constexpr unsigned kExtensionBits = 24;
inline constexpr unsigned kTopBits = 8;
inline constexpr unsigned kLookAhead = kExtensionBits;  // So that one table serves both.
inline constexpr std::uint32_t kExtensions = 1U << kExtensionBits;
inline constexpr std::uint32_t kTops = 1U << kTopBits;

enum class Rule { kSmall, kRemainder, kDescent, kPredecessor, kNeighbour };

// What the proofs allow. Tests loosen these, to show that a false rule would be caught.
struct Thresholds {
  int descent = 0;
  int predecessor = kOddStep - 1;
  int neighbour = kBit;
  unsigned remainders = 1U << 2 | 1U << 4 | 1U << 5 | 1U << 8;

  bool skips(unsigned mod_9) const { return (remainders >> mod_9 & 1) != 0; }
};

// A path is pruned if it is at or below this height.
struct Bar {
  int height;
  Rule rule;
};

// What the rules remember of a stretch: its last run of odd steps, and the even ones since.
class Stretch {
 public:
  void step(bool is_odd) {
    if (is_odd) {
      run_ = evens_ > 0 ? 1 : run_ + 1;
      evens_ = 0;
    } else if (run_ > 0) {
      // Past two even steps only their parity matters, so states that differ in no more are one.
      evens_ = evens_ == 4 ? 3 : evens_ + 1;
      if (evens_ > 2) run_ = 1;
    }
  }

  Bar bar(const Thresholds& thresholds = {}) const {
    if (evens_ == 0 || evens_ % 2 == 1) return {thresholds.descent, Rule::kDescent};
    const int after_a_low_run = thresholds.neighbour + height_after(run_ + 2, run_);
    if (evens_ == 2 && after_a_low_run > thresholds.predecessor) {
      return {after_a_low_run, Rule::kNeighbour};
    }
    return {thresholds.predecessor, Rule::kPredecessor};
  }

  unsigned run() const { return run_; }
  bool operator==(const Stretch&) const = default;

 private:
  unsigned run_ = 0;
  unsigned evens_ = 0;
};

}  // namespace residuum::sweep
