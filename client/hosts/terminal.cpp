#include "client/hosts/terminal.hpp"

#include <algorithm>

#include "client/hosts/progress_meter.hpp"
#include "client/log.hpp"
#include "client/run_loop.hpp"
#include "core/errors.hpp"
#include "core/os/files.hpp"
#include "core/os/process.hpp"
#include "core/stopwatch.hpp"

namespace residuum {
namespace {

namespace fs = std::filesystem;

constexpr double kUsualCheckpointSeconds = 120;

class TerminalHost final : public Host {
 public:
  TerminalHost(const WorkUnit& unit, const TerminalOptions& options)
      : options_(options), width_(os::terminal_width()), meter_(unit.work().extent(), width_) {}
  ~TerminalHost() override { show_status(""); }

  fs::path state_folder() const override {
    return options_.state_folder.value_or(os::state_folder());
  }

  Order order() override {
    const auto signal = os::take_stop_signal();
    if (signal && order_ == Order::kRun) {
      log("Checking the work so far before saving it. Interrupt again to skip that");
      stop_signal_ = *signal;
      order_ = Order::kStop;
      stop_clock_.restart();
    } else if (signal && stop_clock_.seconds() > 0.2) {
      // One interrupt may arrive twice: from the terminal, and passed on by a wrapper.
      order_ = Order::kStopNow;
    }
    return order_;
  }

  void show_progress(double fraction_done) override {
    if (const auto line = meter_.update(fraction_done, clock_.seconds())) {
      width_ ? show_status(*line) : log_line(*line);
    }
  }

  void set_least_checkpoint_period(double seconds) override {
    period_ = options_.checkpoint_seconds.value_or(std::max(seconds, kUsualCheckpointSeconds));
  }
  bool checkpoint_is_due() override { return checkpoint_clock_.seconds() >= period_; }
  void checkpoint_written() override { checkpoint_clock_.restart(); }

  void deliver(const Result& result) override {
    show_status("");
    try {
      write(result);
    } catch (const MachineError&) {
      log("The result could not be stored. {}", result.work.work().summarise(result.outcome));
      throw;
    }
  }

  int stop_signal() const { return stop_signal_; }

 private:
  void write(const Result& result) const {
    const std::string text = to_text(result.to_json());
    if (options_.result_file) os::write_durably(*options_.result_file, bytes_of(text));
    if (options_.print_json) os::write_standard_output(bytes_of(text));
    if (options_.print_summary) {
      os::write_standard_output(bytes_of(result.work.work().summarise(result.outcome) + '\n'));
    }
  }

  const TerminalOptions& options_;
  std::optional<int> width_;
  ProgressMeter meter_;
  Stopwatch clock_;
  Stopwatch checkpoint_clock_;
  Stopwatch stop_clock_;
  double period_ = kUsualCheckpointSeconds;
  Order order_ = Order::kRun;
  int stop_signal_ = 0;
};

// Found out now, not after days of work.
void check_destinations(const TerminalOptions& options, const fs::path& state_folder) {
  std::error_code ignored;
  if (const auto& file = options.result_file; file && !fs::is_other(*file, ignored)) {
    const fs::path folder = fs::absolute(*file, ignored).parent_path();
    if (!file->has_filename() || fs::is_directory(*file, ignored) ||
        !fs::is_directory(folder, ignored) || !os::can_write_in(folder)) {
      throw InputError(
          fmt::format("--out {}: not a file in a folder that can be written to", file->string()));
    }
  }
  if (!os::can_write_in(state_folder)) {
    throw InputError(
        fmt::format("checkpoints cannot be kept in {}; name another folder with --state",
                    state_folder.string()));
  }
}

}  // namespace

int run_in_terminal(const WorkUnit& unit, const TerminalOptions& options) {
  constexpr int kExitAfterSignal = 128;
  os::hold_stop_signals();
  TerminalHost host(unit, options);
  check_destinations(options, host.state_folder());
  const JobSettings settings = settings_for(options.compute);
  return run_work(unit, settings, host) == Ending::kFinished
             ? kExitDone
             : kExitAfterSignal + host.stop_signal();
}

}  // namespace residuum
