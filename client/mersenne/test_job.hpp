// What the PRP and Lucas-Lehmer jobs share: go forward, and go back whenever a check fails.
#pragma once

#include <array>

#include "client/job.hpp"
#include "client/mersenne/watched_ring.hpp"
#include "core/mersenne/work.hpp"

namespace residuum::mersenne {

class TestJob : public Job {
 public:
  TestJob(const TestWork& work, RingChoices rings);

  void restore(const Json& state) final;
  Steps run() final;
  double fraction_done() const final;
  Json save() const final;
  Json outcome() const final { return outcome_; }
  Json details() const final;

 protected:
  // Runs from the last good state to the end, or until it throws FailedCheck.
  virtual Steps attempt() = 0;
  // Returns the iteration from which the next attempt will start.
  virtual std::uint64_t roll_back(Fault fault) = 0;
  virtual std::uint64_t restore_good_state(const Json& state) = 0;
  virtual Json save_good_state() const = 0;

  // The next check comes soon at first and after a fault, and then at longer intervals.
  bool check_is_due() const;
  std::uint64_t iterations_until_check() const;
  void check_passed();
  void forget_recent_faults() { recent_faults_ = 0; }
  void finish(const mpz_class& residue, bool prime);

  Json store_residue(const mpz_class& residue) const;
  mpz_class load_residue(const Json& stored) const;

  const std::uint32_t exponent_;
  const std::uint64_t last_iteration_;
  const bool is_whole_;
  WatchedRing ring_;
  std::uint64_t iteration_ = 0;

 private:
  void recover(const FailedCheck& failure);

  Json fault_counts_;
  int recent_faults_ = 0;
  std::uint64_t last_check_ = 0;
  std::uint64_t check_interval_;
  Json outcome_;
};

}  // namespace residuum::mersenne
