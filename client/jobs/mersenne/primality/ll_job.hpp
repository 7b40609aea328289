// The Lucas-Lehmer test, s -> s^2 - 2 from s = 4.
//
// From the first iteration on, s - 2 is no square modulo 2^p - 1. That Jacobi check catches only
// half of all errors. So unless a replica will follow, a twin runs beside s, and the two are
// compared at each snapshot. On the ring each has a random shift; snapshots have none.
#pragma once

#include <future>
#include <optional>

#include "client/jobs/mersenne/check_timer.hpp"
#include "core/mersenne/primality/work.hpp"

namespace residuum::mersenne {

class LlJob final : public RingJob {
 public:
  // The Jacobi check would miss half of the wrong words, and a replica might repeat them.
  static constexpr double kMaxRoundoff = kTrustworthyRoundoff;

  LlJob(const LlWork& work, RingChoices rings, const JobSettings& settings);

  double fraction_done() const override {
    return static_cast<double>(iteration_) / static_cast<double>(last_iteration_);
  }
  bool is_ready_to_save() const override { return iteration_ == current_.iteration; }
  std::size_t checkpoint_bytes() const override { return exponent_ / 4; }
  void describe(FieldWriter& run) const override;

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
  void roll_back(Fault fault) override;
  void restore_good_state(Fields& state) override;
  void save_good_state(FieldWriter& state) const override;

  std::uint64_t next_stop() const;
  void take_snapshot();
  bool is_plausible(const mpz_class& value) const;
  bool is_jacobi_due(std::uint64_t iteration) const;
  void tend_jacobi(double patience_seconds);

  LlWork work_;
  std::uint32_t exponent_;
  std::uint64_t last_iteration_;
  bool has_twin_;
  Shift shift_;  // Both at iteration 0.
  Shift twin_shift_;
  CheckTimer timer_;
  std::uint64_t iteration_ = 0;
  std::uint64_t iterations_run_once_ = 0;
  State current_;
  State verified_;
  std::optional<JacobiCheck> jacobi_;
};

}  // namespace residuum::mersenne
