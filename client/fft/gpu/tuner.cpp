#include "client/fft/gpu/tuner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>

#include "client/opencl/api.hpp"
#include "client/runtime/log.hpp"
#include "core/base/errors.hpp"
#include "core/mersenne/known_answer.hpp"
#include "core/platform/clock.hpp"

namespace residuum::mersenne {
namespace {

// Estimates are for the strongest hardware known, and good to about this factor.
constexpr double kEstimateMargin = 1.4;

struct Timing {
  std::optional<double> seconds;  // For a squaring, if it may win.
  std::string failure;
  bool failure_may_pass = false;
  bool failure_is_of_driver = false;
  double trial_seconds = 0;
};

// The best of a few batches, each short enough to be one kernel.
Steps time_squarings(Ring& ring, double batch_seconds, Timing& timing) {
  constexpr int kBatches = 5;
  double best = 1e9;
  std::uint64_t count = 1;
  for (int batches = 0; batches < kBatches;) {
    const Stopwatch clock;
    ring.square(kRandomResidue, count, {});
    const double roundoff = ring.take_roundoff();  // Also waits for the device.
    const double seconds = clock.seconds();
    if (roundoff > ring.info().roundoff_limit) {
      timing.failure = fmt::format("round-off reached {:.3f}", roundoff);
      co_return;
    }
    if (seconds < batch_seconds / 3) {
      count *= 2;
    } else {
      best = std::min(best, seconds / static_cast<double>(count));
      ++batches;
    }
    co_await kPause;
  }
  timing.seconds = best;
}

Steps try_plan(const Plan& plan, Steps compiling, const RingMaker& make_ring,
               std::uint32_t exponent, double batch_seconds, Timing& timing) {
  try {
    co_await compiling;
    const std::unique_ptr<Ring> ring = make_ring(plan);
    gmp_randclass random(gmp_randinit_default);
    for (const KnownAnswerTest test : kKnownAnswerTests) {
      co_await kPause;
      if (!test(*ring, exponent, random)) {
        timing.failure = "a wrong answer";
        co_return;
      }
    }
    co_await time_squarings(*ring, batch_seconds, timing);
  } catch (const TransferFault& fault) {
    timing.failure = fault.what();
  } catch (const opencl::DriverFailure& failure) {
    timing.failure = failure.what();
    timing.failure_is_of_driver = true;
  } catch (const TemporaryError& error) {
    timing.failure = error.what();
    timing.failure_may_pass = true;
  } catch (const MachineError& error) {
    timing.failure = error.what();
  }
}

// Leaves out the pauses, in which the task may be suspended for hours.
Steps adding_time_to(double& seconds, Steps steps) {
  while (!steps.done()) {
    const Stopwatch clock;
    steps.advance();
    seconds += clock.seconds();
    co_await kPause;
  }
}

// What the trials so far say of the plans that are left.
class Standings {
 public:
  const std::optional<double>& best() const { return best_; }

  // Returns whether it is the best so far.
  bool add(const Rival& rival, const Timing& timing) {
    seconds_spent_ += trial_seconds_[rival.plan.transform] = timing.trial_seconds;
    if (!timing.seconds) return false;
    double& least = handicaps_.try_emplace(rival.plan.transform, 1e9).first->second;
    least = std::min(least, *timing.seconds / rival.estimated_seconds);
    least_handicap_ = std::min(least_handicap_, least);
    if (best_ && *best_ <= *timing.seconds) return false;
    best_ = timing.seconds;
    return true;
  }

  bool is_worth_a_trial(const Rival& rival, double max_seconds) const {
    const auto last_trial = trial_seconds_.find(rival.plan.transform);
    if (last_trial != trial_seconds_.end() && seconds_spent_ + last_trial->second > max_seconds)
      return false;
    const auto handicap = handicaps_.find(rival.plan.transform);
    const double expected = rival.estimated_seconds *
                            (handicap == handicaps_.end() ? least_handicap_ : handicap->second);
    return rival.defies_model || !best_ || expected <= *best_ * kEstimateMargin;
  }

 private:
  double seconds_spent_ = 0;
  std::map<const Transform*, double> trial_seconds_;
  // How much slower than its estimate each transform has proved at best.
  std::map<const Transform*, double> handicaps_;
  double least_handicap_ = 1;
  std::optional<double> best_;
};

}  // namespace

Tuner::Tuner(std::vector<Candidate> candidates, const opencl::Device& device,
             std::vector<Cache> caches)
    : record_(candidates, device, std::move(caches)),
      candidates_(in_order_of_trial(std::move(candidates))),
      choice_{candidates_.front().plan, "the likeliest to be fastest"} {
  recall();
}

// One start without an end may have been a power cut, or be another task's.
bool Tuner::is_wanted() const {
  return !has_timed_ && record_.starts_without_end() < 2;
}

bool Tuner::give_up_choice() {
  if (candidates_.size() == 1) return false;
  std::erase_if(candidates_, [failed = choice_.plan.describe()](const Candidate& candidate) {
    return candidate.plan.describe() == failed;
  });
  choice_ = {candidates_.front().plan, "the likeliest of those that are left"};
  has_timed_ = false;
  recall();
  return true;
}

void Tuner::start(const PlanCompiler& compile, unsigned threads, std::size_t max_plans,
                  double seconds_to_beat) {
  record_.count_start();
  rivals_.clear();
  // Where the device beats the model, estimates count only against each other.
  seconds_to_beat = std::max(seconds_to_beat, candidates_.front().estimated_seconds);
  std::vector<Plan> plans;
  for (const Rival& candidate : candidates_) {
    const bool may_win =
        candidate.defies_model || candidate.estimated_seconds <= seconds_to_beat * kEstimateMargin;
    if (!may_win || plans.size() == max_plans) continue;
    rivals_.push_back(candidate);
    plans.push_back(candidate.plan);
  }
  compiling_.emplace(std::move(plans), compile, threads);
}

Steps Tuner::search(RingMaker make_ring, std::uint32_t exponent, double seconds,
                    double batch_seconds) {
  Standings standings;
  bool was_fair = true;
  int timed = 0;
  // One such failure may be the plan's own. Two in a row mean that the device is lost.
  int driver_failures = 0;
  std::deque<std::size_t> waiting(rivals_.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  while (!waiting.empty() && driver_failures < 2) {
    const std::size_t index = waiting.front();
    waiting.pop_front();
    const Plan& plan = rivals_[index].plan;
    Timing timing;
    co_await adding_time_to(
        timing.trial_seconds,
        try_plan(plan, compiling_->wait_for(index), make_ring, exponent, batch_seconds, timing));
    was_fair &= !timing.failure_may_pass;
    driver_failures = timing.failure_is_of_driver ? driver_failures + 1 : 0;
    timed += timing.seconds ? 1 : 0;
    timing.seconds ? log("Timed {}: {:.1f} us", plan.describe(), *timing.seconds * 1e6)
                   : log("Rejected {}: {}", plan.describe(), timing.failure);
    if (standings.add(rivals_[index], timing)) choice_.plan = plan;
    std::erase_if(waiting, [&](std::size_t later) {
      if (standings.is_worth_a_trial(rivals_[later], seconds)) return false;
      compiling_->skip(later);
      return true;
    });
  }
  compiling_.reset();
  has_timed_ = true;
  if (driver_failures > 0) record_.leave_start_counted();
  if (!standings.best()) co_return;
  choice_.reason =
      fmt::format("the fastest of {} timed, at {:.1f} us", timed, *standings.best() * 1e6);
  if (was_fair && driver_failures < 2) record_.store({choice_.plan.describe(), choice_.reason});
}

void Tuner::recall() {
  const auto winner = record_.winner();
  for (const Candidate& candidate : candidates_) {
    if (!winner || winner->plan != candidate.plan.describe()) continue;
    choice_ = {candidate.plan, "remembered as " + winner->reason};
    has_timed_ = true;
  }
}

}  // namespace residuum::mersenne
