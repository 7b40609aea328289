#include "client/jobs/mersenne/primality/ll_job.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/integer.hpp"
#include "core/base/narrow.hpp"
#include "core/mersenne/primality/outcome.hpp"
#include "core/mersenne/residue.hpp"
#include "core/platform/background.hpp"
#include "core/platform/random.hpp"

namespace residuum::mersenne {
namespace {

constexpr Register kData{0};
constexpr Register kTwin{1};

// Shifts that differ at first do so at every iteration, since the exponent is odd.
Shift any_shift_but(Shift taken) {
  const std::uint64_t distance = 1 + platform::secret_random() % (taken.exponent - 1);
  return {to_uint32((taken.bits + distance) % taken.exponent), taken.exponent};
}

// It is the next value's symbol that all later ones share. Judged by its own, a value that had just
// been spoilt could pass, and then be gone back to for ever. The symbol is 0, in honest runs too,
// once it shares a factor with a composite modulus.
bool passes_jacobi(const mpz_class& value, std::uint32_t exponent) {
  const mpz_class next_less_two = reduce(value * value - 4, exponent);
  return mpz_jacobi(next_less_two.get_mpz_t(), modulus(exponent).get_mpz_t()) != 1;
}

// One takes about 38 s at p = 136 million. They are spaced to take a fiftieth of a core, unless a
// rollback would then lose over two checkpoint periods.
double seconds_between_jacobi_checks(std::uint32_t exponent, double checkpoint_period) {
  const double each = 38 * std::pow(exponent / 136e6, 1.2);
  return std::min(50 * each, 1.8 * checkpoint_period - 2 * each);
}

}  // namespace

LlJob::LlJob(const LlWork& work, RingChoices rings, const JobSettings& settings)
    : RingJob(work, std::move(rings)),
      work_(work),
      exponent_(work.exponent()),
      last_iteration_(work.last_iteration()),
      has_twin_(!settings.runs_ll_once),
      shift_(any_shift_but({0, exponent_})),
      timer_(*this) {
  ring_.add_test(squares_alike_with_a_shift);
}

void LlJob::describe(FieldWriter& run) const {
  RingJob::describe(run);
  run.put("shift", shift_.bits);
  run.put("iterations_run_once", iterations_run_once_);
}

Steps LlJob::attempt() {
  twin_shift_ = any_shift_but(shift_);
  ring_->load(kData, shift_.after(iteration_).applied_to(current_.value));
  if (has_twin_) ring_->load(kTwin, twin_shift_.after(iteration_).applied_to(current_.value));
  timer_.restart(iteration_);
  while (iteration_ < last_iteration_) {
    const std::uint64_t stop = next_stop();
    const std::uint64_t count = std::min(stop - iteration_, ring_.batch());
    const Affine step{.addend = -2, .shift = shift_.after(iteration_)};
    const Affine twin_step{.addend = -2, .shift = twin_shift_.after(iteration_)};
    iteration_ += count;
    co_await ring_.square(kData, count, step);
    if (has_twin_) co_await ring_.square(kTwin, count, twin_step);
    tend_jacobi(0);
    if (iteration_ == stop || timer_.is_due(iteration_) || is_jacobi_due(iteration_)) {
      take_snapshot();
      tend_jacobi(0);
      co_await kPause;
    }
  }
  while (verified_.iteration < last_iteration_) {
    tend_jacobi(0.05);
    co_await kPause;
  }
  finish(outcome_of(work_, current_.value));
}

std::uint64_t LlJob::next_stop() const {
  const std::uint64_t before_zero = exponent_ - 3;
  const std::uint64_t stop = std::min(last_iteration_, iteration_ + timer_.remaining(iteration_));
  return iteration_ < before_zero ? std::min(stop, before_zero) : stop;
}

void LlJob::take_snapshot() {
  mpz_class value = shift_.after(iteration_).removed_from(ring_->read(kData));
  const bool agrees =
      !has_twin_ || twin_shift_.after(iteration_).removed_from(ring_->read(kTwin)) == value;
  ring_.check_roundoff();
  if (!is_plausible(value)) throw FailedCheck(Fault::kZero, "the residue had become zero");
  if (!agrees) throw FailedCheck(Fault::kRepeat, "the residue and its twin came out differently");
  if (!has_twin_) iterations_run_once_ += iteration_ - current_.iteration;
  current_ = {iteration_, std::move(value)};
  timer_.passed(iteration_);
}

// A zeroed buffer goes on 0, -2, 2, 2, and passes for a prime or slips by the Jacobi symbol. A true
// prime takes that road too, but enters it from a square root of 2, at iteration p - 3.
bool LlJob::is_plausible(const mpz_class& value) const {
  const mpz_class n = modulus(exponent_);
  const auto is_plus_or_minus = [&](const mpz_class& x, const mpz_class& y) {
    return x == y || x + y == n;
  };
  const auto is_on_road = [&](const mpz_class& x) { return x == 0 || is_plus_or_minus(x, 2); };
  const bool is_prime = current_.iteration + 3 == exponent_
                            ? is_plus_or_minus(current_.value, power_of_two((exponent_ + 1) / 2))
                            : is_on_road(current_.value);
  if (!is_prime) return !is_on_road(value);
  if (iteration_ + 2 == exponent_) return value == 0;
  return value == (iteration_ + 1 == exponent_ ? mpz_class(n - 2) : mpz_class(2));
}

bool LlJob::is_jacobi_due(std::uint64_t iteration) const {
  if (jacobi_ || iteration == verified_.iteration) return false;
  const double unchecked_seconds = static_cast<double>(iteration - verified_.iteration) *
                                   ring_.seconds_per_squaring() * (has_twin_ ? 2 : 1);
  return iteration == last_iteration_ ||
         unchecked_seconds >= seconds_between_jacobi_checks(exponent_, checkpoint_period());
}

// The symbol takes far longer than a squaring, so it is computed beside the device's work.
void LlJob::tend_jacobi(double patience_seconds) {
  if (is_jacobi_due(current_.iteration)) {
    jacobi_ = {current_, platform::in_background([value = current_.value, exponent = exponent_] {
                 return passes_jacobi(value, exponent);
               })};
  }
  if (!jacobi_ ||
      jacobi_->passed.wait_for(Seconds(patience_seconds)) != std::future_status::ready) {
    return;
  }
  JacobiCheck done = *std::exchange(jacobi_, std::nullopt);
  if (!done.passed.get()) throw FailedCheck(Fault::kJacobi, "the Jacobi check failed");
  verified_ = std::move(done.subject);
  // Without a twin no error is ever forgotten: for each one seen another went unseen.
  if (has_twin_) forget_recent_faults();
}

void LlJob::roll_back(Fault fault) {
  if (fault == Fault::kJacobi) current_ = verified_;
  iteration_ = current_.iteration;
  iterations_run_once_ = std::min(iterations_run_once_, iteration_);
}

void LlJob::restore_good_state(Fields& state) {
  current_ = {state.require<std::uint64_t>("iteration"), take_residue(state, "value")};
  verified_ = {state.require<std::uint64_t>("verified_iteration"),
               take_residue(state, "verified_value")};
  if (verified_.iteration > current_.iteration || current_.iteration > last_iteration_) {
    throw BadState("its counters do not fit together");
  }
  const auto shift = state.take<std::uint64_t>("shift").value_or(0);
  if (shift >= exponent_) throw BadState("its shift is not below the exponent");
  shift_.bits = to_uint32(shift);
  iteration_ = current_.iteration;
  iterations_run_once_ = state.take<std::uint64_t>("iterations_run_once").value_or(iteration_);
}

void LlJob::save_good_state(FieldWriter& state) const {
  state.put("iteration", current_.iteration);
  state.put("value", encoded(current_.value));
  state.put("verified_iteration", verified_.iteration);
  state.put("verified_value", encoded(verified_.value));
  state.put("shift", shift_.bits);
  state.put("iterations_run_once", iterations_run_once_);
}

}  // namespace residuum::mersenne
