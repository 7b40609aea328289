#include "client/jobs/mersenne/paced_ring.hpp"

#include <algorithm>

#include "core/base/integer.hpp"
#include "core/base/narrow.hpp"
#include "core/mersenne/known_answer.hpp"

namespace residuum::mersenne {

Steps PacedRing::square(Register target, std::uint64_t times, Affine then) {
  while (times > 0) {
    const std::uint64_t now = std::min(times, pacer_.batch() - queued_);
    ring_->square(target, now, then);
    then = then.after(now);
    times -= now;
    co_await count_and_pause(now, now);
  }
}

Steps PacedRing::square_and_triple(Register target, std::uint64_t times,
                                   const mpz_class& triplings) {
  std::uint64_t left = triplings == 0 ? 0 : mpz_sizeinbase(triplings.get_mpz_t(), 2);
  co_await square(target, times - left);
  while (left > 0) {
    const auto now = std::min<std::uint64_t>({left, 64, pacer_.batch() - queued_});
    left -= now;
    ring_->square_and_triple(target, static_cast<unsigned>(now),
                             low_64_bits(bits_of(triplings, static_cast<std::int64_t>(left), now)));
    co_await count_and_pause(now, now);
  }
}

Steps PacedRing::subtract(Register target, Register from, Register term) {
  ring_->subtract(target, from, term);
  co_await count_and_pause(0, 1);
}

Steps PacedRing::multiply(Register target, Register factor) {
  ring_->multiply(target, factor);
  co_await count_and_pause(1, 2);
}

Steps PacedRing::multiply(Register target, Multiplicand factor) {
  ring_->multiply_prepared(target, factor);
  co_await count_and_pause(1, 1);
}

Steps PacedRing::raise(Register target, const mpz_class& power) {
  constexpr Multiplicand kBase{0};
  if (power == 0) set(target, 1);
  if (power <= 1) co_return;
  ring_->prepare(kBase, target);
  for (std::size_t bit = mpz_sizeinbase(power.get_mpz_t(), 2) - 1; bit-- > 0;) {
    co_await square(target, 1);
    if (mpz_tstbit(power.get_mpz_t(), to_uint32(bit)) == 1) co_await multiply(target, kBase);
  }
}

Steps PacedRing::set_to_power_of_three(Register target, const mpz_class& power) {
  set(target, 1);
  co_await square_and_triple(target, mpz_sizeinbase(power.get_mpz_t(), 2), power);
}

void PacedRing::set(Register target, const mpz_class& value) {
  if (value > 3) return ring_->load(target, value);
  ring_->subtract(target, kRandomResidue, kRandomResidue);
  ring_->square(target, 1, {.addend = static_cast<std::int32_t>(value.get_si())});
}

Steps PacedRing::pause() {
  may_have_drained_ = true;
  return end_batch();
}

Steps PacedRing::end_batch() {
  queued_ = 0;
  co_await kPause;
  batch_clock_.restart();
}

Steps PacedRing::count_and_pause(std::uint64_t multiplications, std::uint64_t squarings_of_time) {
  multiplications_ += multiplications;
  queued_ += squarings_of_time;
  if (queued_ < pacer_.batch()) co_return;
  ring_->keep_pace();
  // A ring that queues has just finished the batch before this one. Crediting the time to the
  // smaller of the two errs toward short batches either way.
  const std::uint64_t finished = std::clamp<std::uint64_t>(previous_batch_, 1, queued_);
  if (!std::exchange(may_have_drained_, false)) pacer_.record(finished, batch_clock_.seconds());
  previous_batch_ = queued_;
  co_await end_batch();
}

}  // namespace residuum::mersenne
