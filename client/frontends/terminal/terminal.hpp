// Runs one work unit for a person or a script.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "client/frontends/terminal/outputs.hpp"
#include "client/jobs/device_choice.hpp"
#include "client/jobs/run_work.hpp"
#include "core/platform/process.hpp"
#include "core/work/result.hpp"

namespace residuum {

struct TerminalOptions {
  ComputeOptions compute;
  std::optional<std::filesystem::path> result_file;
  std::optional<std::filesystem::path> proof_file;
  std::optional<std::filesystem::path> state_folder;
  std::optional<Bytes> input;
  std::vector<NamedFile> files_read;
  std::optional<double> checkpoint_seconds;
  bool print_json = false;     // To standard output, else to the result file alone.
  bool print_summary = false;  // To standard output.
  bool skips_done_work = false;

  // For commands that run work on their own account.
  std::optional<JobSettings> settings;  // In place of `compute`.
  std::optional<std::filesystem::path> proof_folder;
  bool reports_any_signal = false;  // In the exit code, even if the work was finished.
  std::function<std::optional<int>()> take_stop_signal = platform::take_stop_signal;
  // For one of several runs at once. Its progress comes in whole lines, which begin so.
  std::string label;
  std::function<void(double)> note_progress;
  std::function<void(const Result&)> take_result;  // In place of any writing and printing.
};

class TerminalFrontend;

class TerminalRun {
 public:
  TerminalRun(const WorkUnit& unit, TerminalOptions options, const JobMaker& new_job = make_job);
  ~TerminalRun();

  // The exit code, once it has ended.
  std::optional<int> step();
  // As in Run.
  void save() { run_.save(); }
  void save_if_due() { run_.save_if_due(); }
  const WorkUnit& unit() const { return run_.unit(); }
  const JobSettings& settings() const { return settings_; }
  Need need() const { return run_.need(); }
  void leave_device() { run_.leave_device(); }

 private:
  TerminalOptions options_;
  std::unique_ptr<TerminalFrontend> frontend_;
  JobSettings settings_;
  Run run_;
};

// Returns the exit code.
int run_in_terminal(const WorkUnit& unit, const TerminalOptions& options);

// With no checkpoints. Throws Stopped.
void run_showing_progress(Job& job, Extent extent);

}  // namespace residuum
