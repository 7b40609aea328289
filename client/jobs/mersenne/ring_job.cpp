#include "client/jobs/mersenne/ring_job.hpp"

#include <algorithm>

#include "client/runtime/background.hpp"
#include "client/runtime/group_size.hpp"
#include "core/base/errors.hpp"
#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {

RingJob::RingJob(const MersenneWork& work, RingChoices rings)
    : number_(work.number()),
      ring_(work.exponent(), std::move(rings)),
      squarings_(work.extent().amount) {}

void RingJob::restore(Fields& state) {
  errors_.read(state.require<Fields>("errors"));
  restore_good_state(state);
}

Steps RingJob::run() {
  try {
    co_await attempt_until_done();
  } catch (const GroupTooLarge&) {
    throw;
  } catch (const MachineError& error) {
    auto outcome = salvage(error);
    if (!outcome) throw;
    finish(std::move(outcome));
  }
}

void RingJob::save(FieldWriter& state) const {
  save_good_state(state);
  state.put("errors", errors_);
}

void RingJob::describe(FieldWriter& run) const {
  ring_.describe(run);
  run.put("errors", errors_);
}

Bytes RingJob::encoded(const mpz_class& residue) const {
  return encode(residue, number_);
}

mpz_class RingJob::take_residue(Fields& state, std::string_view name) const {
  mpz_class residue = from_bytes(state.require<Bytes>(name));
  if (residue >= modulus(number_.exponent)) throw BadState("a residue is out of range");
  return residue;
}

Steps RingJob::attempt_until_done() {
  while (!outcome_) {
    try {
      co_await ring_.open(static_cast<std::uint64_t>(squarings_ * (1 - fraction_done())));
      const std::function can_change_plan = [this] {
        return ring_.can_finish_tuning() && need() == Need::kDevice && is_ready_to_save();
      };
      co_await unless(can_change_plan, attempt());
      if (!outcome_) co_await ring_.finish_tuning();
    } catch (const FailedCheck& failure) {
      recover(failure);
    } catch (const TransferFault& failure) {
      recover({Fault::kTransfer, failure.what()});
    }
  }
}

void RingJob::recover(const FailedCheck& failure) {
  const Fault fault = failure.fault();
  const double noticed_at = fraction_done();
  roll_back(fault);
  const bool expected = fault == Fault::kRoundoff && ring_.was_overfull();
  expected ? errors_.add_expected(fault) : errors_.add(failure);
  // A second failure in a row may be round-off that went unseen, which only a longer plan mends.
  if (errors_.recent() > 1 && fault != Fault::kGcd) ring_.leave_first_choice();
  // The limits are for random words. A value with a pattern can need twice as many.
  if (fault == Fault::kRoundoff && !expected)
    ring_.skip_lengths((std::size_t{1} << (errors_.recent() - 1)) - 1);
  log_rollback(failure, noticed_at, fraction_done());
}

}  // namespace residuum::mersenne
