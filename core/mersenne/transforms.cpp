#include "core/mersenne/transforms.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string>

namespace residuum::mersenne {

// The text of a table in this folder. The build generates this function.
std::string_view table_file(std::string_view name);

namespace {

// A floating-point word is wrong from 0.5 on, and looks right again from 0.6.
constexpr double kFloatingLimit = 0.4;
// An exact one too, from 0.53 on. Its spread is known well enough for the smaller margin.
constexpr double kExactLimit = 0.47;

std::vector<Transform> read_transforms() {
  std::vector<Transform> all = {{"fp64", true, true, kFloatingLimit, 28, 2},
                                {"m31+m61", false, true, kExactLimit, 45, 2},
                                {"m61", false, false, kExactLimit, 30, 4},
                                {"m31", false, false, kExactLimit, 15, 8},
                                {"fp32", false, false, kFloatingLimit, 11, 8}};
  std::istringstream table{std::string(table_file("limits.csv"))};
  std::string name;
  std::getline(table, name);  // The heading.
  std::size_t length = 0;
  char comma = 0;
  while (std::getline(table >> std::ws, name, ',') && table >> length >> comma) {
    table >> std::ranges::find(all, name, &Transform::name)->largest_exponents[length];
  }
  return all;
}

}  // namespace

bool Transform::can_hold(std::size_t length, std::uint32_t exponent) const {
  // What is left of a carry for the last word grows with the square root of the length. With fewer
  // bits than this it would outgrow the word.
  const double fewest = std::max((std::log2(length) / 2 + 1.5) / (carry_words - 1), 2.0);
  const double bits = exponent / static_cast<double>(length);
  return bits >= fewest && bits <= most_bits;
}

bool Transform::is_safe(std::size_t length, std::uint32_t exponent) const {
  const auto found = largest_exponents.find(length);
  return found != largest_exponents.end() && exponent <= found->second;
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

const Transform* find_transform(std::string_view name) {
  const auto found = std::ranges::find(transforms(), name, &Transform::name);
  return found == transforms().end() ? nullptr : &*found;
}

}  // namespace residuum::mersenne
