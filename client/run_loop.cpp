#include "client/run_loop.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include "client/log.hpp"
#include "core/errors.hpp"
#include "core/os/background.hpp"
#include "core/stopwatch.hpp"

namespace residuum {
namespace {

// The BOINC client kills a task a minute after telling it to quit.
constexpr double kLongestSettlingSeconds = 40;

}  // namespace

// One job, from one starting state.
class Run::Attempt {
 public:
  Attempt(std::unique_ptr<Job> job, const Checkpoints& checkpoints, Host& host)
      : job_(std::move(job)), checkpoints_(checkpoints), host_(host) {}

  void resume_from(const Checkpoint& checkpoint) {
    try {
      job_->restore(checkpoint.state);
    } catch (const std::exception& error) {
      throw BadState(error.what());
    }
    earlier_seconds_ = checkpoint.seconds;
    log("Resuming at {:.2f}%", 100 * job_->fraction_done());
  }

  std::optional<Ending> step(const WorkUnit& unit, double& most_done) {
    clock_.restart();
    if (!steps_) {
      host_.set_least_checkpoint_period(least_checkpoint_period(job_->checkpoint_bytes()));
      steps_.emplace(job_->run());
    }
    steps_->advance();
    if (steps_->done()) {
      deliver(unit);
      return Ending::kFinished;
    }
    // A rollback holds the figure still: hosts estimate badly from one that falls.
    most_done = std::max(most_done, job_->fraction_done());
    host_.show_progress(most_done);
    const auto ending = follow_order();
    earlier_seconds_ += clock_.seconds();
    return ending;
  }

  void save_between_steps(bool only_if_due) {
    clock_.restart();
    only_if_due ? checkpoint_if_due() : write_checkpoint();
  }

  Job& job() const { return *job_; }

 private:
  std::optional<Ending> follow_order() {
    const Order order = order_after_suspension();
    if (order == Order::kAbort) return Ending::kAborted;
    if (order == Order::kRun) {
      checkpoint_if_due();
    } else if (is_ready_to_stop(order)) {
      write_checkpoint();
      log("Stopped at {:.2f}%; the same command resumes", 100 * job_->fraction_done());
      return Ending::kStopped;
    }
    return std::nullopt;
  }

  Order order_after_suspension() {
    if (const Order order = host_.order(); order != Order::kSuspend) return order;
    const Stopwatch suspended;
    const os::BackgroundPause pause;
    Order order = Order::kSuspend;
    for (; order == Order::kSuspend; order = host_.order()) {
      std::this_thread::sleep_for(Seconds(0.05));
    }
    earlier_seconds_ -= suspended.seconds();
    return order;
  }

  void checkpoint_if_due() {
    const bool due = host_.checkpoint_is_due();
    // One that would hold nothing new waits, or the shortest periods would let no work be done.
    const bool writes = due && job_->is_settled() && job_->fraction_done() != saved_fraction_;
    if (writes) write_checkpoint();
    job_->ask_to_settle(due && !writes);
  }

  bool is_ready_to_stop(Order order) {
    if (!settling_) settling_.emplace();
    job_->ask_to_settle(true);
    return job_->is_settled() || order == Order::kStopNow ||
           settling_->seconds() > kLongestSettlingSeconds;
  }

  void write_checkpoint() {
    checkpoints_.save({job_->save(), seconds()});
    saved_fraction_ = job_->fraction_done();
    host_.checkpoint_written();
  }

  bool store_any_proof() {
    const auto proof = job_->proof();
    try {
      if (proof) host_.store_proof(proof->name, proof->content);
      return true;
    } catch (const MachineError& error) {
      log("The result goes without its proof: {}", error.what());
      return false;
    }
  }

  void deliver(const WorkUnit& unit) {
    Json run = {{"version", RESIDUUM_VERSION}};
    run.update(job_->details());
    run["seconds"] = std::round(seconds() * 1000) / 1000;
    if (!store_any_proof()) run.erase("proof");
    try {
      host_.deliver({unit, job_->outcome(), run});
    } catch (const MachineError&) {
      write_checkpoint();
      throw;
    }
    checkpoints_.remove();
  }

  double seconds() const { return earlier_seconds_ + clock_.seconds(); }

  std::unique_ptr<Job> job_;
  std::optional<Steps> steps_;
  const Checkpoints& checkpoints_;
  Host& host_;
  Stopwatch clock_;  // Of the present step.
  double earlier_seconds_ = 0;
  double saved_fraction_ = 0;
  std::optional<Stopwatch> settling_;
};

Run::Run(WorkUnit unit, JobSettings settings, Host& host, JobMaker new_job)
    : unit_(std::move(unit)),
      settings_(std::move(settings)),
      host_(host),
      new_job_(std::move(new_job)),
      checkpoints_(host.state_folder(), unit_, settings_.input) {
  settings_.scratch_folder = checkpoints_.scratch_folder();
}

Run::~Run() = default;

std::optional<Ending> Run::step() {
  // Two generations on disk, and a state in memory that was never written.
  constexpr int kMostFalseStates = 3;
  try {
    if (!attempt_) begin_attempt();
    return attempt_->step(unit_, most_done_);
  } catch (const BadState& error) {
    log("The last saved state is false ({}); going back further", error.what());
    checkpoints_.discard_newest();
  }
  attempt_.reset();
  if (++false_states_ <= kMostFalseStates) return std::nullopt;
  throw MachineError("saved states keep proving false: this machine's memory may be failing");
}

void Run::save() {
  if (attempt_) attempt_->save_between_steps(false);
}

void Run::save_if_due() {
  if (attempt_) attempt_->save_between_steps(true);
}

Need Run::need() const {
  return attempt_ ? attempt_->job().need() : Need::kDevice;
}

void Run::leave_device() {
  if (attempt_) attempt_->job().leave_device();
}

void Run::begin_attempt() {
  attempt_ = std::make_unique<Attempt>(new_job_(unit_, settings_), checkpoints_, host_);
  if (false_states_ == 0) log_line(unit_.work().title());
  if (const auto checkpoint = checkpoints_.load()) attempt_->resume_from(*checkpoint);
}

Ending run_work(const WorkUnit& unit, JobSettings settings, Host& host, const JobMaker& new_job) {
  for (Run run(unit, std::move(settings), host, new_job);;) {
    if (const auto ending = run.step()) return *ending;
  }
}

void run_to_end(Job& job) {
  job.run().run_to_end();
}

double least_checkpoint_period(std::size_t checkpoint_bytes) {
  constexpr double kBytesPerDay = 2.5e9;
  constexpr double kSecondsPerDay = 86'400;
  return static_cast<double>(checkpoint_bytes) / kBytesPerDay * kSecondsPerDay;
}

}  // namespace residuum
