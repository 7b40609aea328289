#include "client/factoring/pm1_job.hpp"

namespace residuum::mersenne {

Pm1Job::Pm1Job(const FactoringWork& work, RingChoices rings, const JobSettings& settings)
    : RingJob(work, std::move(rings)),
      work_(work),
      stage_one_(*this, work.bounds().b1),
      stage_two_(*this, bytes_for_stage_two(settings)) {}

double Pm1Job::fraction_done() const {
  const double in_second = stage_two_cost(Method::kPm1, work_.bounds()) * stage_two_.share_done();
  return (stage_one_.squarings_done() + in_second) / work_.extent().amount;
}

Need Pm1Job::need() const {
  if (last_gcd_.is_started()) return last_gcd_.is_ready() ? Need::kNothing : Need::kPatience;
  if (!awaits_inversion_) return Need::kDevice;
  if (!inversion_.is_ready()) return Need::kPatience;
  return stage_one_has_factor() ? Need::kNothing : Need::kDevice;
}

Json Pm1Job::details() const {
  Json details = RingJob::details();
  if (const Json stage_two = stage_two_.details(); !stage_two.is_null())
    details["stage2"] = stage_two;
  return details;
}

Steps Pm1Job::attempt() {
  const auto pair = [bounds = work_.bounds()] { return pair_primes(bounds); };
  pairing_.start(pair);
  co_await stage_one_.run();
  const mpz_class& x = stage_one_.x();
  co_await pairing_.wait();
  if (!with_its_inverse_) co_await do_singles_and_invert();
  if (!with_its_inverse_) {
    finish(work_.outcome_of(x, std::nullopt, inversion_.get().gcd));
    co_return;
  }
  co_await stage_two_.run(pairing_.get(), true, *with_its_inverse_);

  // Up to a unit, this is the plain product of x^q - 1: no term covers more than its primes.
  const auto take_gcd = [product = stage_two_.product(), number = number_]() -> mpz_class {
    return gcd(product, number.cofactor());
  };
  last_gcd_.start(take_gcd);
  co_await last_gcd_.wait();
  finish(work_.outcome_of(x, stage_two_.product(), last_gcd_.get()));
}

Steps Pm1Job::do_singles_and_invert() {
  const auto take_gcd = [x = stage_one_.x(), number = number_] { return invert(x, number); };
  inversion_.start(take_gcd);
  const std::function has_factor = [this] { return stage_one_has_factor(); };
  co_await unless(has_factor, stage_two_.run(pairing_.get(), false, stage_one_.x()));
  awaits_inversion_ = true;
  co_await inversion_.wait();
  awaits_inversion_ = false;
  if (has_factor()) co_return;
  with_its_inverse_ = inversion_.get().with_its_inverse;
  co_await ring_.open(0);  // The device may have been left meanwhile.
}

void Pm1Job::roll_back(Fault /*fault*/) {
  stage_one_.chain().rewind();
  stage_two_.rewind();
}

void Pm1Job::restore_good_state(const Json& state) {
  stage_one_.chain().restore(state.at("stage_one"));
  if (state.contains("stage_two")) stage_two_.restore(state.at("stage_two"));
  if (state.contains("with_its_inverse"))
    with_its_inverse_ = load_residue(state.at("with_its_inverse"));
}

Json Pm1Job::save_good_state() const {
  Json state = {{"stage_one", stage_one_.chain().save()}};
  if (stage_one_.chain().end()) state["stage_two"] = stage_two_.save();
  if (with_its_inverse_) state["with_its_inverse"] = store_residue(*with_its_inverse_);
  // It may have come while another job had the device.
  if (awaits_inversion_ && need() == Need::kDevice)
    state["with_its_inverse"] = store_residue(inversion_.get().with_its_inverse);
  return state;
}

}  // namespace residuum::mersenne
