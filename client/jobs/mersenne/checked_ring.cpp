#include "client/jobs/mersenne/checked_ring.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/errors.hpp"

namespace residuum::mersenne {
namespace {

// Some faults of drivers show only now and then.
constexpr std::size_t kTestRounds = 2;
constexpr std::size_t kTunedPlans = 12;
constexpr double kTuningSeconds = 20;

}  // namespace

CheckedRing::CheckedRing(std::uint32_t exponent, RingChoices choices)
    : PacedRing(choices.batch_seconds), exponent_(exponent), choices_(std::move(choices)) {}

Steps CheckedRing::open(std::uint64_t squarings_ahead) {
  if (ring_) co_return;
  co_await make_and_test();
  const double seconds_ahead = static_cast<double>(squarings_ahead) * seconds_per_squaring_;
  if (!may_tune_ || choice_ > 0 || !choices_.tuning || !choices_.tuning->is_wanted(seconds_ahead))
    co_return;
  may_tune_ = false;
  is_tuning_ = true;
  choices_.tuning->start(kTunedPlans, seconds_per_squaring_);
}

Steps CheckedRing::finish_tuning() {
  if (!is_tuning()) co_return;
  is_tuning_ = false;
  ring_.reset();  // Its memory is needed for the others.
  co_await choices_.tuning->finish(kTuningSeconds);
  co_await make_and_test();
}

Steps CheckedRing::try_launching_together() {
  // The test takes this long in one kernel. So slow a device has few launches to spare anyway.
  constexpr double kSquaringsOfTime = 5;
  if (must_launch_apart_ || kSquaringsOfTime * seconds_per_squaring_ > choices_.batch_seconds)
    co_return;
  must_launch_apart_ = !multiplies_alike_together(*ring_);
  check_roundoff();
  if (must_launch_apart_)
    throw FailedCheck(Fault::kRepeat, "a run of multiplications came out in two ways");
  co_await pause();
}

std::uint32_t CheckedRing::registers_within(std::uint64_t bytes) const {
  const std::uint64_t room =
      std::max<std::uint64_t>(std::min(bytes, info_.device_bytes), info_.other_bytes);
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>((room - info_.other_bytes) / info_.register_bytes, 1 << 20));
}

void CheckedRing::check_roundoff() {
  const RingInfo info = ring_->info();
  const double roundoff = ring_->take_roundoff();
  if (roundoff <= std::min(info.roundoff_limit, choices_.max_roundoff)) {
    largest_roundoff_ = std::max(largest_roundoff_, roundoff);
    return;
  }
  const bool has_longer = choice_ + 1 < choices_.count();
  was_overfull_ = info.overfull && has_longer;
  if (has_longer) ++choice_;
  // Even the same ring is made anew, since it may not have finished its tests.
  ring_.reset();
  throw FailedCheck(Fault::kRoundoff,
                    fmt::format("round-off reached {:.3f} at length {}", roundoff, info.length));
}

void CheckedRing::leave_first_choice() {
  if (choice_ > 0 || choices_.count() == 1) return;
  ++choice_;
  ring_.reset();
}

void CheckedRing::skip_lengths(std::size_t count) {
  choice_ = std::min(choice_ + count, choices_.count() - 1);
}

void CheckedRing::describe(FieldWriter& run) const {
  run.put("device", choices_.device);
  run.put("transform", info_.transform);
  if (info_.length == 0) return;
  run.put("length", info_.length);
  run.put("roundoff", std::round(largest_roundoff_ * 1e4) / 1e4);
}

Steps CheckedRing::make_and_test() {
  ring_ = choices_.make(choice_);
  info_ = ring_->info();
  co_await kPause;
  co_await test();
  co_await measure_speed();
}

Steps CheckedRing::test() {
  gmp_randclass random(gmp_randinit_default);
  for (std::size_t i = 0; i < tests_.size() * kTestRounds; ++i) {
    bool correct = false;
    try {
      correct = tests_.at(i % tests_.size())(*ring_, exponent_, random);
    } catch (const TransferFault&) {
      correct = false;
    }
    // A length that the user chose too short is no fault of the device.
    if (correct || ring_->info().overfull) check_roundoff();
    if (!correct) throw failed_known_answer_test(choices_.device);
    co_await kPause;
  }
}

Steps CheckedRing::measure_speed() {
  constexpr std::uint64_t kMaxSquarings = 64;
  double seconds = 0;
  for (std::uint64_t count = 1; count <= kMaxSquarings && seconds < choices_.batch_seconds / 2;
       count *= 2) {
    check_roundoff();  // Waits for the device, so that no rest from before the pause is timed.
    const Stopwatch clock;
    ring_->square(kRandomResidue, count, {});
    check_roundoff();
    seconds = clock.seconds();
    seconds_per_squaring_ = seconds / static_cast<double>(count);
    co_await kPause;
  }
  restart_batch_clock();
}

}  // namespace residuum::mersenne
