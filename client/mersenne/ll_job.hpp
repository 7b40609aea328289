// The Lucas-Lehmer test, s -> s^2 - 2 from s = 4, under the Jacobi check.
//
// From the first iteration on, s - 2 is no square modulo 2^p - 1. That catches only half of all
// errors, so a result still needs a replica.
#pragma once

#include <future>
#include <optional>

#include "client/mersenne/test_job.hpp"

namespace residuum::mersenne {

class LlJob final : public TestJob {
 public:
  // The Jacobi check would miss half of the wrong words, and a replica might repeat them.
  static constexpr double kMostRoundoff = kTrustworthyRoundoff;

  using TestJob::TestJob;

  bool is_settled() const override { return iteration_ == current_.iteration; }
  std::size_t checkpoint_bytes() const override { return exponent_ / 4; }

 private:
  struct State {
    std::uint64_t iteration = 0;
    mpz_class value = 4;
  };

  struct JacobiCheck {
    State subject;
    std::future<bool> passed;
  };

  Steps attempt() override;
  std::uint64_t roll_back(Fault fault) override;
  std::uint64_t restore_good_state(const Json& state) override;
  Json save_good_state() const override;

  std::uint64_t next_stop() const;
  void take_snapshot();
  bool is_plausible(const mpz_class& value) const;
  void tend_jacobi(double patience_seconds);

  State current_;
  State verified_;
  std::optional<JacobiCheck> jacobi_;
};

}  // namespace residuum::mersenne
