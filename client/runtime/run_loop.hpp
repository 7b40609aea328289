// Runs any job under any frontend: resumes, checkpoints, pauses, stops and delivers.
#pragma once

#include <functional>
#include <memory>

#include "client/runtime/checkpoints.hpp"
#include "client/runtime/frontend.hpp"
#include "client/runtime/group_size.hpp"
#include "client/runtime/job.hpp"
#include "client/runtime/throttle.hpp"

namespace residuum {

enum class Ending { kFinished, kStopped, kAborted };

// Takes a folder of the job's own, which is kept with its checkpoints.
using JobFactory = std::function<std::unique_ptr<Job>(const std::filesystem::path&)>;

// How a run shares its device with whatever else the machine is used for.
struct Sharing {
  Throttle throttle = {};  // It rests after each step.
  // How long a suspension may wait for the job to be ready to save.
  double seconds_before_suspension = 2;
};

// A work unit under way.
class Run {
 public:
  // `new_job` is called again whenever a state proves false, or a device needs another plan.
  Run(WorkUnit unit, const std::optional<Bytes>& input, Frontend& frontend, JobFactory new_job,
      Sharing sharing = {});
  ~Run();

  // To the job's next pause. The time between steps does not count as the job's. A failure
  // leaves a checkpoint, if one can be written.
  std::optional<Ending> step();
  // For a run that takes no steps, though it has not ended.
  void save();
  void save_if_due();

  const WorkUnit& unit() const { return unit_; }
  Need need() const;
  void leave_device();

 private:
  class ActiveJob;

  std::optional<Ending> step_or_save();
  void start_job();

  WorkUnit unit_;
  Frontend& frontend_;
  JobFactory new_job_;
  Sharing sharing_;
  Checkpoints checkpoints_;
  std::optional<platform::TemporaryLock> lock_;
  std::unique_ptr<ActiveJob> active_;
  int false_states_ = 0;
  double max_done_ = 0;
};

// With no frontend and no checkpoints, for short work.
void run_to_end(Job& job);

// Keeps a day's checkpoints within what a solid-state disk should be asked to take.
double min_checkpoint_period(std::size_t checkpoint_bytes);

}  // namespace residuum
