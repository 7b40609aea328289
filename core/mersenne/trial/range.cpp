#include "core/mersenne/trial/range.hpp"

#include <algorithm>
#include <bit>

namespace residuum::trial {

unsigned level_of(Uint128 number) {
  const auto high = static_cast<std::uint64_t>(number >> 64);
  return high != 0
             ? 127 - static_cast<unsigned>(std::countl_zero(high))
             : 63 - static_cast<unsigned>(std::countl_zero(static_cast<std::uint64_t>(number) | 1));
}

bool Span::holds(Uint128 candidate) const {
  const Uint128 step = 2 * Uint128{exponent};
  return candidate % step == 1 && candidate / step >= first && candidate / step < stop;
}

Span Span::part(std::uint32_t place, std::uint32_t parts) const {
  return {exponent, first + size() * place / parts, first + size() * (place + 1) / parts};
}

Span Span::within(const Span& other) const {
  return {exponent, std::max(first, other.first), std::min(stop, other.stop)};
}

std::uint32_t Range::slice_count() const {
  constexpr Uint128 kMaxSlices = 256;
  return static_cast<std::uint32_t>(
      std::clamp<Uint128>(between(bits_from, bits_to).size(), 1, kMaxSlices));
}

Span Range::slice(std::uint32_t place) const {
  return between(bits_from, bits_to).part(only_slice.value_or(place), slice_count());
}

Span Range::span() const {
  return only_slice ? slice(0) : between(bits_from, bits_to);
}

// A level has about 2^b / (2 ln 2 (b + 0.53) (p - 1)) prime candidates.
unsigned Range::rarity(unsigned level) const {
  if (!has_witnesses()) return level;
  const unsigned least_expected = level + 1 == bits_to ? 1200 : 120;
  const Uint128 primes = (Uint128{1000} << level) / (1386 * level + 735) / (exponent - 1);
  return level_of(primes / least_expected);
}

// By Simpson's rule on 1 / ln x.
double Range::expected_witnesses(const Span& span) const {
  if (!has_witnesses() || span.size() == 0) return 0;
  const auto low = static_cast<double>(span.candidate(span.first));
  const double width = 2 * static_cast<double>(span.size() * exponent);
  const double density =
      (1 / std::log(low) + 4 / std::log(low + width / 2) + 1 / std::log(low + width)) / 6;
  const auto halvings = static_cast<int>(rarity(level_of(span.candidate(span.first))));
  return std::ldexp(width * density / (2.0 * (exponent - 1)), -halvings);
}

// A proper factor of 2^p - 1 is below 2^(p - 1).
Span Range::between(unsigned from, unsigned to) const {
  const auto first_from = [&](unsigned bits) {
    const Uint128 step = 2 * Uint128{exponent};
    return ((Uint128{1} << std::min<std::uint32_t>(bits, exponent - 1)) + step - 2) / step;
  };
  return {exponent, first_from(from), first_from(to)};
}

}  // namespace residuum::trial
