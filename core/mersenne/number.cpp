#include "core/mersenne/number.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/base/primes.hpp"
#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {
namespace {

constexpr std::size_t kMaxFactors = 50;
constexpr std::size_t kMaxFactorDigits = 1000;

constexpr std::array kKnownPrimeExponents = {
    2,        3,        5,        7,        13,       17,       19,       31,       61,
    89,       107,      127,      521,      607,      1279,     2203,     2281,     3217,
    4253,     4423,     9689,     9941,     11213,    19937,    21701,    23209,    44497,
    86243,    110503,   132049,   216091,   756839,   859433,   1257787,  1398269,  2976221,
    3021377,  6972593,  13466917, 20996011, 24036583, 25964951, 30402457, 32582657, 37156667,
    42643801, 43112609, 57885161, 74207281, 77232917, 82589933, 136279841};

Json as_list(const Json& value) {
  if (value.is_array()) return value;
  if (!value.is_string()) refuse_field("known_factors", "must be a list, not " + excerpt(value));
  Json list = Json::array();
  std::istringstream text(value.get<std::string>());
  for (std::string part; std::getline(text, part, ',');) {
    part.erase(0, part.find_first_not_of(' '));
    list.push_back(part.substr(0, part.find_last_not_of(' ') + 1));
  }
  return list;
}

mpz_class factor_in(const Json& entry) {
  const std::string text = entry.is_string() ? entry.get<std::string>() : to_line(entry);
  const auto factor = text.size() <= kMaxFactorDigits ? parse_decimal(text) : std::nullopt;
  if (!factor || *factor < 2) {
    refuse_field("known_factors",
                 fmt::format("must hold whole numbers above 1, of at most {} plain digits, not {}",
                             kMaxFactorDigits, excerpt(entry)));
  }
  return *factor;
}

}  // namespace

mpz_class Number::known_part() const {
  mpz_class product = 1;
  for (const mpz_class& factor : known_factors) product *= factor;
  return product;
}

mpz_class Number::cofactor() const {
  return modulus(exponent) / known_part();
}

bool Number::has_factor(const mpz_class& factor) const {
  if (factor < 2) return false;
  const mpz_class all = factor * known_part();
  mpz_class power = 2;
  mpz_powm_ui(power.get_mpz_t(), power.get_mpz_t(), exponent, all.get_mpz_t());
  return power == 1;
}

bool Number::is_known_prime() const {
  return std::ranges::binary_search(kKnownPrimeExponents, static_cast<int>(exponent));
}

std::string Number::name() const {
  std::string text = fmt::format("M{}", exponent);
  for (const mpz_class& factor : known_factors) text += "/" + factor.get_str();
  return text;
}

std::span<const int> known_prime_exponents() {
  return kKnownPrimeExponents;
}

std::uint32_t take_exponent(Fields& fields, std::uint32_t most) {
  const auto exponent = static_cast<std::uint32_t>(fields.require_integer("exponent", {3, most}));
  if (is_prime(exponent)) return exponent;
  std::uint32_t divisor = 2;
  while (exponent % divisor != 0) ++divisor;
  refuse_field("exponent", fmt::format("must be prime, but {} is {} x {}", exponent, divisor,
                                       exponent / divisor));
}

std::uint32_t exponent_in(std::string_view digits) {
  Fields fields = Fields().with("exponent", digits);
  return take_exponent(fields);
}

void take_known_factors(Fields& fields, Number& number) {
  const Json* given = fields.take_raw("known_factors");
  const Json list = given != nullptr ? as_list(*given) : Json::array();
  if (list.size() > kMaxFactors) {
    refuse_field("known_factors", fmt::format("may hold at most {}", kMaxFactors));
  }
  for (const Json& entry : list) {
    const mpz_class factor = factor_in(entry);
    if (!number.has_factor(factor)) {
      refuse_field("known_factors", fmt::format("holds {}, which does not divide {}",
                                                factor.get_str(), number.name()));
    }
    number.known_factors.push_back(factor);
  }
  // A proper factor of N is below N/2.
  if (mpz_sizeinbase(number.known_part().get_mpz_t(), 2) == number.exponent) {
    refuse_field("known_factors", "leaves no cofactor");
  }
  std::ranges::sort(number.known_factors);
}

}  // namespace residuum::mersenne
