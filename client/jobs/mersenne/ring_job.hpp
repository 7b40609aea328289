// What all jobs on a Ring share: go forward, and go back whenever a check fails.
#pragma once

#include "client/jobs/mersenne/checked_ring.hpp"
#include "client/jobs/mersenne/rings.hpp"
#include "client/runtime/job.hpp"
#include "core/mersenne/work.hpp"

namespace residuum::mersenne {

class RingJob : public Job {
 public:
  RingJob(const MersenneWork& work, RingChoices rings);

  void restore(Fields& state) final;
  Steps run() final;
  void save(FieldWriter& state) const final;
  bool is_tuning() const final { return ring_.is_tuning(); }
  OutcomePtr outcome() const final { return outcome_; }
  void describe(FieldWriter& run) const override;

  // For the parts of which a job is made.
  const Number& number() const { return number_; }
  CheckedRing& ring() { return ring_; }
  using Job::save_requested;
  void forget_recent_faults() { errors_.forget_recent(); }
  Bytes encoded(const mpz_class& residue) const;
  mpz_class take_residue(Fields& state, std::string_view name) const;

 protected:
  // Runs from the last good state until it calls finish(), or throws FailedCheck. For the sake of a
  // faster plan, it may be started anew at a pause at which it is ready to save.
  virtual Steps attempt() = 0;
  virtual void roll_back(Fault fault) = 0;
  virtual void restore_good_state(Fields& state) = 0;
  virtual void save_good_state(FieldWriter& state) const = 0;
  // The outcome, if it is known and better had now than after another start.
  virtual OutcomePtr salvage(const MachineError& /*error*/) { return nullptr; }

  void finish(OutcomePtr outcome) { outcome_ = std::move(outcome); }

  const Number number_;
  CheckedRing ring_;

 private:
  Steps attempt_until_done();
  void recover(const FailedCheck& failure);

  double squarings_;
  ErrorCounts errors_{Fault::kGerbicz,  Fault::kJacobi, Fault::kRoundoff, Fault::kZero,
                      Fault::kTransfer, Fault::kRepeat, Fault::kGcd};
  OutcomePtr outcome_;
};

}  // namespace residuum::mersenne
