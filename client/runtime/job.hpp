// The Job seam: a work unit being run. One run loop serves every kind.
#pragma once

#include <cmath>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "client/runtime/steps.hpp"
#include "core/base/errors.hpp"
#include "core/work/outcome.hpp"

namespace residuum {

// The state that the job started from has proved false. The run loop goes back to an older one.
class BadState : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct ProofFile {
  std::string name;  // As GIMPS would have it.
  ByteView content;
};

// What a job needs before it can go on.
enum class Need {
  kDevice,
  kWaitingForCpu,  // A thread of its own is at work.
  kNothing,        // Its next step is its last, and does without the device.
};

class Job {
 public:
  virtual ~Job() = default;

  // Before run(). Throws some std::exception if the state is not of this job.
  virtual void restore(Fields& state) = 0;
  // Does all the work, with a pause after each fraction of a second.
  virtual Steps run() = 0;
  virtual double fraction_done() const = 0;

  // While a job waits for the CPU it is ready to save, and can give up its memory on the device.
  virtual Need need() const { return Need::kDevice; }
  virtual void leave_device() {}

  // Whether it may still change to a faster way of working, which it does when ready to save.
  virtual bool is_tuning() const { return false; }

  // The last state known to be good. It may be asked for at any pause and after a failure, but
  // holds all the work done only when the job is ready to save. On request a job gets ready
  // within seconds.
  virtual void save(FieldWriter& state) const = 0;
  virtual bool is_ready_to_save() const = 0;
  void request_save(bool asked) { save_requested_ = asked; }
  // Roughly, so that large checkpoints can be written less often.
  virtual std::size_t checkpoint_bytes() const = 0;
  void set_checkpoint_period(double seconds) { checkpoint_period_ = seconds; }

  // Once run() is done: the result's `outcome`, and what the job adds to its `run`.
  virtual OutcomePtr outcome() const = 0;
  virtual void describe(FieldWriter& run) const = 0;
  virtual std::optional<ProofFile> proof() const { return std::nullopt; }

 protected:
  bool save_requested() const { return save_requested_; }
  double checkpoint_period() const { return checkpoint_period_; }

 private:
  bool save_requested_ = false;
  double checkpoint_period_ = HUGE_VAL;
};

inline Fields state_of(const Job& job) {
  return Fields::of([&](FieldWriter& state) { job.save(state); });
}

inline Fields description_of(const Job& job) {
  return Fields::of([&](FieldWriter& run) { job.describe(run); });
}

}  // namespace residuum
