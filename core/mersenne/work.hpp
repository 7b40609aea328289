// The kinds `prp` and `ll`: primality tests of 2^p - 1.
#pragma once

#include <cstdint>
#include <optional>

#include "core/kind.hpp"

namespace residuum::mersenne {

inline constexpr std::uint32_t kMaxExponent = 1'000'000'000;

class TestWork : public Work {
 public:
  explicit TestWork(Fields& fields);

  std::uint32_t exponent() const { return exponent_; }
  // A partial test stops after a given number of iterations and has no verdict.
  bool is_whole() const { return !iterations_; }
  std::uint64_t last_iteration() const { return iterations_.value_or(whole_iterations()); }

  Json fields() const override;
  std::string title() const override;
  Extent extent() const override;
  std::string summarise(const Json& outcome) const override;
  std::string slug() const override;
  Cost cost() const override;
  void check(const Json& outcome) const override;
  std::optional<Finding> finding(const Json& outcome) const override;
  bool is_borne_out(const Json& outcome, const Work& other,
                    const Json& other_outcome) const override;

 private:
  // The plain reference.
  virtual mpz_class compute_residue() const = 0;
  virtual int residue_if_prime() const = 0;
  virtual std::uint64_t whole_iterations() const = 0;
  virtual std::string_view method() const = 0;
  virtual std::string_view verdict_if_passed() const = 0;

  std::uint32_t exponent_;
  std::optional<std::uint64_t> iterations_;
};

Kind prp_kind();
Kind ll_kind();

}  // namespace residuum::mersenne
