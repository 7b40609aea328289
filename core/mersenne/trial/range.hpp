// The candidates q = 2kp + 1 of one work unit, by their k; its bit levels, and its slices.
#pragma once

#include <optional>

#include "core/base/integer.hpp"
#include "core/work/outcome.hpp"

namespace residuum::trial {

inline constexpr unsigned kMaxBits = 95;
// Below this, remainders are far from uniform.
inline constexpr std::uint32_t kLeastExponentWithWitnesses = 1000;

// Level b holds the numbers from 2^b up to, not including, 2^(b + 1).
unsigned level_of(Uint128 number);

// The candidates from `first` up to, not including, `stop`.
struct Span {
  std::uint32_t exponent = 0;
  Uint128 first = 0;
  Uint128 stop = 0;

  Uint128 size() const { return stop > first ? stop - first : 0; }
  Uint128 candidate(Uint128 k) const { return 2 * k * exponent + 1; }
  bool holds(Uint128 candidate) const;
  // One of so many that are equal, but for rounding.
  Span part(std::uint32_t place, std::uint32_t parts) const;
  Span within(const Span& other) const;
};

struct Range {
  std::uint32_t exponent = 0;
  unsigned bits_from = 0;
  unsigned bits_to = 0;
  std::optional<std::uint32_t> only_slice = std::nullopt;

  bool has_witnesses() const { return exponent >= kLeastExponentWithWitnesses; }
  std::uint32_t slice_count() const;
  std::uint32_t slices_covered() const { return only_slice ? 1 : slice_count(); }
  // Here slices count from the first that is covered.
  Span slice(std::uint32_t place) const;
  // What the work covers, in all and of one level.
  Span span() const;
  Span level(unsigned bits) const { return between(bits, bits + 1).within(span()); }

  // A prime candidate q of that level is a witness if 2^p mod q <= q / 2^rarity. Where there are no
  // witnesses, only a factor passes. This is part of the format.
  unsigned rarity(unsigned level) const;
  // For a span within one level.
  double expected_witnesses(const Span& span) const;

 private:
  Span between(unsigned from, unsigned to) const;
};

}  // namespace residuum::trial
