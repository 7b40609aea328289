#include "core/mersenne/work.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/mersenne/proof_power.hpp"

namespace residuum::mersenne {

std::string MersenneWork::slug() const {
  return fmt::format("M{}", exponent());
}

// docs/performance.md compares this with measured runs.
Cost MersenneWork::cost() const {
  const double squarings = extent().amount;
  return {.gpu_seconds = squarings * gpu_squaring_seconds(exponent()),
          .cpu_seconds = squarings * (2e-6 + 1.7e-4 * std::pow(exponent() / 1e6, 1.09)),
          .plain_seconds = squarings * gmp_squaring_seconds(exponent()),
          .memory_bytes = 5e8 + 4.0 * exponent(),
          .disk_bytes = 1e8 + exponent()};
}

Cost MersenneWork::cost_with_proof(unsigned power) const {
  Cost cost = MersenneWork::cost();
  if (power == 0) return cost;
  // As integers, as a file, and in the registers of a job on the CPU.
  cost.memory_bytes += 4 * static_cast<double>(max_proof_bytes());
  cost.disk_bytes += static_cast<double>(proof_disk_bytes(number_, power));
  return cost;
}

std::optional<Finding> finding_of_verdict(const Number& number, std::optional<bool> is_prime) {
  if (is_prime != true || number.is_known_prime()) return std::nullopt;
  return Finding{number.known_factors.empty()
                     ? fmt::format("2^{} - 1 is prime", number.exponent)
                     : fmt::format("The cofactor {} is a probable prime", number.name()),
                 0, true};
}

double gpu_squaring_seconds(std::uint32_t exponent) {
  return 6e-6 + 1.1e-12 * exponent;
}

double gmp_squaring_seconds(std::uint32_t exponent) {
  return 2e-7 + 3.9e-3 * std::pow(exponent / 1e6, 1.25);
}

std::string take_hex(Fields& fields, const std::string& name, std::size_t digits, Case letters) {
  const bool is_upper = letters == Case::kUpper;
  std::string text = fields.take<std::string>(name).value_or("");
  if (text.size() != digits ||
      text.find_first_not_of(is_upper ? "0123456789ABCDEF" : "0123456789abcdef") !=
          std::string::npos) {
    refuse_field(
        name, fmt::format("must be {} {}-case hex digits", digits, is_upper ? "upper" : "lower"));
  }
  return text;
}

}  // namespace residuum::mersenne
