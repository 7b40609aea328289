#include "client/runtime/search_loop.hpp"

#include <cmath>

#include "client/runtime/log.hpp"
#include "core/platform/clock.hpp"

namespace residuum {
namespace {

// Bounds what an error costs, however rare the checkpoints are.
constexpr double kLongestUncheckedSeconds = 120;

}  // namespace

SearchLoop::SearchLoop(const SearchSettings& settings, double units_per_thread)
    : pool_(settings.threads),
      device_name_(settings.device),
      pacer_(settings.batch_seconds,
             static_cast<unsigned>(std::ceil(pool_.size() * units_per_thread))) {}

void SearchLoop::restore(Fields& state) {
  errors_.read(state.take<Fields>("errors").value_or(Fields()));
  restore_good_state(state);
  roll_back();
}

Steps SearchLoop::run() {
  log("Computing on {}{}", device_name(),
      pool_.size() == 1 ? "" : fmt::format(", with {} threads", pool_.size()));
  co_await prepare();
  while (!is_done()) {
    if (device_name_) co_await open_and_test_device();
    try {
      co_await search();
    } catch (const FailedCheck& failure) {
      recover(failure);
    }
  }
}

void SearchLoop::save(FieldWriter& state) const {
  save_good_state(state);
  state.put("errors", errors_);
}

void SearchLoop::describe(FieldWriter& run) const {
  run.put("device", device_name());
  run.put("errors", errors_);
}

// Twice, for faults that come and go.
Steps SearchLoop::open_and_test_device() {
  co_await kPause;
  device_ = &open_device();
  co_await device_->upload_tables();
  try {
    co_await device_->check_tables();
    co_await check_known_answers();
    co_await check_known_answers();
  } catch (const FailedCheck&) {
    throw failed_known_answer_test(device_name());
  }
}

Steps SearchLoop::search() {
  for (Stopwatch unchecked; !is_done();) {
    is_ready_to_save_ = false;
    const Stopwatch clock;
    std::uint64_t units = pacer_.batch();
    co_await search_batch(units);
    pacer_.record(units, clock.seconds());
    if (device_name_ || !is_at_saveable_place()) co_await kPause;
    if (device_name_ && device_->has_batch_of_repeats()) {
      device_->set_checking(true);
      device_->check_repeats();
      device_->set_checking(false);
      co_await kPause;
    }
    const bool is_due = !device_name_ || is_done() || save_requested() ||
                        unchecked.seconds() > kLongestUncheckedSeconds;
    if (!is_due || !is_at_saveable_place()) continue;
    if (device_name_) co_await check_device();
    keep();
    is_ready_to_save_ = true;
    // For each wrong repeat there may be a hundred errors that nothing saw, so those add up.
    if (!has_failed_repeat_) errors_.forget_recent();
    unchecked.restart();
    co_await kPause;
  }
}

Steps SearchLoop::check_device() {
  device_->set_checking(true);
  device_->check_repeats();
  co_await device_->check_tables();
  co_await check_known_answers();
  device_->set_checking(false);
}

void SearchLoop::recover(const FailedCheck& failure) {
  if (device_ != nullptr) device_->set_checking(false);
  const double noticed_at = fraction_done();
  roll_back();
  is_ready_to_save_ = true;
  has_failed_repeat_ |= failure.fault() == Fault::kRepeat;
  errors_.add(failure);
  log_rollback(failure, noticed_at, fraction_done());
}

void check_known_answer(bool is_right) {
  if (!is_right) throw FailedCheck(Fault::kRepeat, "a known answer came out wrong");
}

}  // namespace residuum
