#include "client/fft/transforms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string>

#include "core/base/errors.hpp"

namespace residuum::mersenne {

// The text of a table in this folder. The build generates this function.
std::string_view table_file(std::string_view name);

namespace {

// An exact transform has a known spread, and seldom hides a wrong word behind this smaller margin.
constexpr double kExactLimit = 0.47;

std::vector<Transform> read_transforms() {
  using enum Use;
  // clang-format off
  std::vector<Transform> all = {
    // name       numbers               use          round-off limit      bits carry bytes points effort margin
    {"fp64",      fp64_numbers(),       kAlways,     kTrustworthyRoundoff, 28,  2,    4,    16,    1,     0},
    {"fp32+p28",  fp32_with_primes(1),  kAlways,     kTrustworthyRoundoff, 25,  2,    4,    16,    1.7,   0.15},
    {"fp32+2p28", fp32_with_primes(2),  kAlways,     kTrustworthyRoundoff, 39,  2,    8,    8,     2.3,   0.15},
    {"m31+m61",   m61_m31_numbers(),    kLastResort, kExactLimit,          45,  2,    8,    8,     4,     0},
    {"m61",       mersenne_numbers(61), kNever,      kExactLimit,          30,  4,    4,    8,     3,     0},
    {"m31",       mersenne_numbers(31), kNever,      kExactLimit,          15,  8,    4,    16,    1.5,   0},
    {"fp32",      fp32_numbers(),       kNever,      kTrustworthyRoundoff, 11,  8,    4,    16,    1}};
  // clang-format on
  read_limits("limits.csv", all);
  return all;
}

}  // namespace

void read_limits(std::string_view file, std::span<Transform> all) {
  std::istringstream table{std::string(table_file(file))};
  std::string name;
  std::getline(table, name);  // The heading.
  std::size_t length = 0;
  char comma = 0;
  while (std::getline(table >> std::ws, name, ',') && table >> length >> comma) {
    table >> std::ranges::find(all, name, &Transform::name)->largest_exponents[length];
  }
}

bool Transform::can_hold(std::size_t length, std::uint32_t exponent) const {
  // What is left of a carry for the last word grows with the square root of the length. With fewer
  // bits than this it would outgrow the word.
  const double fewest = std::max((std::log2(length) / 2 + 1.5) / (carry_words - 1), 2.0);
  const double bits = exponent / static_cast<double>(length);
  return bits >= fewest && bits <= max_bits;
}

std::uint32_t Transform::largest_exponent(std::size_t length, double max_roundoff) const {
  const auto found = largest_exponents.find(length);
  if (found == largest_exponents.end()) return 0;
  // Round-off halves with each half bit less in a word.
  const double bits_less = std::max(std::log2(roundoff_limit / max_roundoff) / 2, 0.0);
  return found->second - static_cast<std::uint32_t>(bits_less * static_cast<double>(length));
}

bool Transform::is_safe(std::size_t length, std::uint32_t exponent, double max_roundoff) const {
  return exponent <= largest_exponent(length, max_roundoff);
}

std::vector<std::size_t> Transform::lengths_holding(std::uint32_t exponent) const {
  std::vector<std::size_t> holding;
  for (const auto& entry : largest_exponents) {
    if (can_hold(entry.first, exponent)) holding.push_back(entry.first);
  }
  return holding;
}

const std::vector<Transform>& transforms() {
  static const std::vector<Transform> all = read_transforms();
  return all;
}

const Transform& transform_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Transform& transform : transforms()) {
    if (transform.name == name) return transform;
    names.push_back(transform.name);
  }
  throw InputError(
      fmt::format("--transform must be {} or gmp, not \"{}\"", fmt::join(names, ", "), name));
}

}  // namespace residuum::mersenne
