#include "client/frontends/gimps/job_scheduler.hpp"

#include "client/runtime/log.hpp"

namespace residuum::gimps {
namespace {

// Beginning a second line takes time, which a short wait does not repay.
constexpr double kMinWaitSeconds = 0.5;

}  // namespace

bool JobScheduler::take_vacancy() {
  if (entries_.size() != 1 || entries_.front().run->need() != Need::kWaitingForCpu) {
    wait_.reset();
    has_offered_vacancy_ = false;
    return entries_.empty();
  }
  if (!wait_) wait_.emplace();
  return wait_->seconds() >= kMinWaitSeconds && !std::exchange(has_offered_vacancy_, true);
}

void JobScheduler::remove(const Entry& entry) {
  entries_.remove_if([&](const Entry& other) { return &other == &entry; });
  has_offered_vacancy_ = false;
}

JobScheduler::Entry& JobScheduler::next() {
  TerminalRun& holder = *entries_.front().run;
  if (entries_.size() == 1) return entries_.front();
  TerminalRun& other = *entries_.back().run;
  other.save_if_due();
  const Need need = other.need();
  if (need == Need::kNothing) return entries_.back();
  if (need == Need::kDevice && holder.need() == Need::kWaitingForCpu) {
    log("{} waits for a gcd; {} has the device", holder.unit().work().slug(),
        other.unit().work().slug());
    holder.leave_device();
    entries_.reverse();
  }
  return entries_.front();
}

void JobScheduler::save_all() {
  for (const Entry& entry : entries_) {
    entry.run->save();
    log("Saved {}", entry.run->unit().work().slug());
  }
}

}  // namespace residuum::gimps
