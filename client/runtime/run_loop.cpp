#include "client/runtime/run_loop.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include "core/base/errors.hpp"
#include "core/base/out_of_memory.hpp"
#include "core/platform/background.hpp"
#include "core/platform/clock.hpp"

namespace residuum {
namespace {

// The BOINC client kills a task a minute after telling it to quit.
constexpr double kMaxSecondsBeforeStop = 40;
// BOINC holds tasks to a share of the CPU by suspensions that are shorter than this.
constexpr double kLongestThrottlingSeconds = 15;

}  // namespace

// One job, from one starting state.
class Run::ActiveJob {
 public:
  ActiveJob(std::unique_ptr<Job> job, const Checkpoints& checkpoints, Frontend& frontend,
            Sharing sharing)
      : job_(std::move(job)), checkpoints_(checkpoints), frontend_(frontend), sharing_(sharing) {}

  void resume_from(const Checkpoint& checkpoint) {
    try {
      Fields state = checkpoint.state;
      job_->restore(state);
    } catch (const std::exception& error) {
      throw BadState(error.what());
    }
    earlier_seconds_ = checkpoint.seconds;
    saved_fraction_ = job_->fraction_done();
    log("Resuming at {:.2f}%", 100 * job_->fraction_done());
  }

  std::optional<Ending> step(const WorkUnit& unit, double& max_done) {
    clock_.restart();
    if (!steps_) {
      period_ =
          frontend_.set_min_checkpoint_period(min_checkpoint_period(job_->checkpoint_bytes()));
      job_->set_checkpoint_period(period_);
      steps_.emplace(job_->run());
    }
    steps_->advance();
    if (steps_->done()) {
      deliver(unit);
      return Ending::kFinished;
    }
    sharing_.throttle.rest(clock_.seconds());
    // A rollback holds the figure still: frontends estimate badly from one that falls.
    max_done = std::max(max_done, job_->fraction_done());
    frontend_.show_progress(max_done);
    const auto ending = follow_order(unit);
    earlier_seconds_ += clock_.seconds();
    return ending;
  }

  void save_between_steps(bool only_if_due) {
    clock_.restart();
    only_if_due ? checkpoint_if_due() : write_checkpoint();
  }

  // The same state is not saved twice, which would displace the older checkpoint.
  void save_after_failure() try {
    if (job_->fraction_done() == 0 || is_writing_checkpoint_) return;
    const auto last = checkpoints_.load();
    if (!last || last->state != state_of(*job_)) write_checkpoint();
  } catch (const std::exception& error) {
    log("The work since the last checkpoint could not be saved: {}", error.what());
  }

  Job& job() const { return *job_; }

 private:
  std::optional<Ending> follow_order(const WorkUnit& unit) {
    Order order = frontend_.order();
    if (order == Order::kSuspend) order = save_and_idle();
    if (order == Order::kSuspend) return std::nullopt;
    getting_ready_to_suspend_.reset();
    if (order == Order::kAbort) return Ending::kAborted;
    if (order == Order::kRun) {
      checkpoint_if_due();
    } else if (is_ready_to_stop(order)) {
      write_checkpoint();
      log("Stopped at {:.2f}% of the {}; the same command resumes", 100 * job_->fraction_done(),
          unit.work().title());
      return Ending::kStopped;
    }
    return std::nullopt;
  }

  // Returns kSuspend if the job must first take more steps to be ready to save.
  Order save_and_idle() {
    if (job_->fraction_done() == saved_fraction_ && job_->is_ready_to_save()) return idle(HUGE_VAL);
    if (!getting_ready_to_suspend_) {
      if (saved_to_suspend_ && saved_to_suspend_->seconds() < period_) {
        if (const Order order = idle(kLongestThrottlingSeconds); order != Order::kSuspend)
          return order;
      }
      getting_ready_to_suspend_.emplace();
    }
    job_->request_save(true);
    if (!job_->is_ready_to_save() &&
        getting_ready_to_suspend_->seconds() < sharing_.seconds_before_suspension) {
      return Order::kSuspend;
    }
    write_checkpoint();
    saved_to_suspend_.emplace();
    return idle(HUGE_VAL);
  }

  Order idle(double max_seconds) {
    const Stopwatch suspended;
    const platform::BackgroundPause pause;
    Order order = Order::kSuspend;
    for (; order == Order::kSuspend && suspended.seconds() < max_seconds;
         order = frontend_.order()) {
      std::this_thread::sleep_for(Seconds(0.05));
    }
    earlier_seconds_ -= suspended.seconds();
    return order;
  }

  void checkpoint_if_due() {
    const bool due = frontend_.checkpoint_is_due();
    // One that would hold nothing new waits, or the shortest periods would let no work be done.
    const bool writes = due && job_->is_ready_to_save() && job_->fraction_done() != saved_fraction_;
    if (writes) write_checkpoint();
    job_->request_save(due && !writes);
  }

  bool is_ready_to_stop(Order order) {
    if (!getting_ready_) getting_ready_.emplace();
    job_->request_save(true);
    return job_->is_ready_to_save() || order == Order::kStopNow ||
           getting_ready_->seconds() > kMaxSecondsBeforeStop;
  }

  void write_checkpoint() {
    is_writing_checkpoint_ = true;
    checkpoints_.save({state_of(*job_), seconds()});
    is_writing_checkpoint_ = false;
    saved_fraction_ = job_->fraction_done();
    frontend_.checkpoint_written();
  }

  // The residues of a proof go with the checkpoints, and so stay until it and its result are
  // stored.
  void deliver(const WorkUnit& unit) {
    Result result{unit, job_->outcome()};
    result.run = Fields::of([&](FieldWriter& out) {
      out.put("version", RESIDUUM_VERSION);
      job_->describe(out);
      out.put("seconds", std::round(seconds() * 1000) / 1000);
      out.put("fingerprint", result.fingerprint());
    });
    if (const auto proof = job_->proof()) frontend_.store_proof(proof->name, proof->content);
    frontend_.deliver(result);
    checkpoints_.remove();
  }

  double seconds() const { return earlier_seconds_ + clock_.seconds(); }

  std::unique_ptr<Job> job_;
  std::optional<Steps> steps_;
  const Checkpoints& checkpoints_;
  Frontend& frontend_;
  Sharing sharing_;
  Stopwatch clock_;  // Of the present step.
  double earlier_seconds_ = 0;
  double saved_fraction_ = 0;
  bool is_writing_checkpoint_ = false;
  double period_ = 0;
  std::optional<Stopwatch> getting_ready_;
  std::optional<Stopwatch> getting_ready_to_suspend_;
  std::optional<Stopwatch> saved_to_suspend_;
};

Run::Run(WorkUnit unit, const std::optional<Bytes>& input, Frontend& frontend, JobFactory new_job,
         Sharing sharing)
    : unit_(std::move(unit)),
      frontend_(frontend),
      new_job_(std::move(new_job)),
      sharing_(sharing),
      checkpoints_(frontend.state_folder(), unit_, input) {
  note_memory_needed(unit_.work().cost().memory_bytes);
}

Run::~Run() = default;

std::optional<Ending> Run::step() {
  // Two generations on disk, and a state in memory that was never written.
  constexpr int kMaxFalseStates = 3;
  try {
    return with_groups_that_fit([this] { return step_or_save(); });
  } catch (const std::bad_alloc&) {
    throw TemporaryError(out_of_memory_message());
  } catch (const BadState& error) {
    log("The last saved state is false ({}); going back further", error.what());
    checkpoints_.discard_newest();
  }
  active_.reset();
  if (++false_states_ <= kMaxFalseStates) return std::nullopt;
  throw MachineError("saved states keep proving false: this machine's memory may be failing");
}

void Run::save() {
  if (active_) active_->save_between_steps(false);
}

void Run::save_if_due() {
  if (active_) active_->save_between_steps(true);
}

Need Run::need() const {
  return active_ ? active_->job().need() : Need::kDevice;
}

void Run::leave_device() {
  if (active_) active_->job().leave_device();
}

std::optional<Ending> Run::step_or_save() {
  if (!active_) start_job();
  try {
    return active_->step(unit_, max_done_);
  } catch (const BadState&) {
    throw;
  } catch (const std::exception&) {
    std::exchange(active_, nullptr)->save_after_failure();
    throw;
  }
}

// The job comes first, so that bad input leaves nothing on disk.
void Run::start_job() {
  active_ = std::make_unique<ActiveJob>(new_job_(checkpoints_.scratch_folder()), checkpoints_,
                                        frontend_, sharing_);
  if (!lock_) {
    lock_.emplace(checkpoints_.lock());
    log_line(unit_.work().title());
  }
  if (const auto checkpoint = checkpoints_.load()) active_->resume_from(*checkpoint);
}

void run_to_end(Job& job) {
  job.run().run_to_end();
}

double min_checkpoint_period(std::size_t checkpoint_bytes) {
  constexpr double kBytesPerDay = 2.5e9;
  constexpr double kSecondsPerDay = 86'400;
  return static_cast<double>(checkpoint_bytes) / kBytesPerDay * kSecondsPerDay;
}

}  // namespace residuum
