// What all kinds of work on a Mersenne number share.
#pragma once

#include "core/mersenne/number.hpp"
#include "core/work/work.hpp"

namespace residuum::mersenne {

// Every JSON reader holds integers up to here exactly.
inline constexpr std::uint64_t kMaxIterations = std::uint64_t{1} << 53;

class MersenneWork : public Work {
 public:
  explicit MersenneWork(Number number) : number_(std::move(number)) {}
  explicit MersenneWork(Fields& fields) : number_{take_exponent(fields)} {}

  const Number& number() const { return number_; }
  std::uint32_t exponent() const { return number_.exponent; }

  std::string slug() const override;
  // The extent counts squarings, or what takes as long.
  Cost cost() const override;

 protected:
  // With the memory and the disk that a proof of this power takes.
  Cost cost_with_proof(unsigned power) const;

  Number number_;
};

// On an H100.
double gpu_squaring_seconds(std::uint32_t exponent);
// By GMP, on one core.
double gmp_squaring_seconds(std::uint32_t exponent);

// Nothing for a composite, or for a prime that is published.
std::optional<Finding> finding_of_verdict(const Number& number, std::optional<bool> is_prime);

// Throws InputError unless the field holds just so many hex digits, in that case.
enum class Case { kUpper, kLower };
std::string take_hex(Fields& fields, const std::string& name, std::size_t digits,
                     Case letters = Case::kUpper);

}  // namespace residuum::mersenne
