#include "client/hosts/terminal.hpp"

#include <algorithm>

#include "client/hosts/progress_meter.hpp"
#include "client/log.hpp"
#include "core/errors.hpp"
#include "core/os/files.hpp"
#include "core/os/process.hpp"
#include "core/stopwatch.hpp"

namespace residuum {
namespace {

namespace fs = std::filesystem;

constexpr double kUsualCheckpointSeconds = 120;

class ProgressLine {
 public:
  explicit ProgressLine(Extent extent) : width_(os::terminal_width()), meter_(extent, width_) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { show_status(""); }

  void show(double fraction_done) {
    if (const auto line = meter_.update(fraction_done, clock_.seconds())) {
      width_ ? show_status(*line) : log_line(*line);
    }
  }

 private:
  std::optional<int> width_;
  ProgressMeter meter_;
  Stopwatch clock_;
};

// Unless it is named, a proof goes beside its result.
fs::path proof_path(const TerminalOptions& options, const std::string& usual_name) {
  if (options.proof_file) return *options.proof_file;
  std::error_code ignored;
  const bool has_plain_file = options.result_file && !fs::is_other(*options.result_file, ignored);
  return options.proof_folder.value_or(has_plain_file ? options.result_file->parent_path() : "") /
         usual_name;
}

void check_destination(const char* option, const fs::path& file) {
  std::error_code ignored;
  if (fs::is_other(file, ignored)) return;
  const fs::path folder = fs::absolute(file, ignored).parent_path();
  if (!file.has_filename() || fs::is_directory(file, ignored) ||
      !fs::is_directory(folder, ignored) || !os::can_write_in(folder)) {
    throw InputError(
        fmt::format("{} {}: not a file in a folder that can be written to", option, file.string()));
  }
}

// Found out now, not after days of work.
void check_destinations(const WorkUnit& unit, const TerminalOptions& options,
                        const fs::path& state_folder) {
  if (options.result_file) check_destination("--out", *options.result_file);
  if (unit.work().most_proof_bytes() == 0) {
    if (options.proof_file) throw InputError("--proof needs a PRP test with a proof power");
  } else if (!options.proof_folder) {
    check_destination("--proof", proof_path(options, "test.proof"));
  }
  if (!os::can_write_in(state_folder)) {
    throw InputError(
        fmt::format("checkpoints cannot be kept in {}; name another folder with --state",
                    state_folder.string()));
  }
}

JobSettings checked_settings(const WorkUnit& unit, const TerminalOptions& options,
                             const fs::path& state_folder) {
  os::hold_stop_signals();  // Before a driver starts its threads.
  check_destinations(unit, options, state_folder);
  JobSettings settings = options.settings ? *options.settings : settings_for(options.compute);
  settings.input = options.input;
  return settings;
}

}  // namespace

class TerminalHost final : public Host {
 public:
  TerminalHost(const WorkUnit& unit, const TerminalOptions& options)
      : options_(options), progress_(unit.work().extent()) {}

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
    progress_.show(fraction_done);
    if (options_.note_progress) options_.note_progress(fraction_done);
  }

  void set_least_checkpoint_period(double seconds) override {
    period_ = options_.checkpoint_seconds.value_or(std::max(seconds, kUsualCheckpointSeconds));
  }
  bool checkpoint_is_due() override { return checkpoint_clock_.seconds() >= period_; }
  void checkpoint_written() override { checkpoint_clock_.restart(); }

  void store_proof(const std::string& usual_name, ByteView content) override {
    const fs::path path = proof_path(options_, usual_name);
    if (options_.proof_folder) os::make_folders(*options_.proof_folder);
    os::write_durably(path, content);
    log("Wrote the proof {}", path.string());
  }

  void deliver(const Result& result) override {
    show_status("");
    try {
      options_.take_result ? options_.take_result(result) : write(result);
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
  ProgressLine progress_;
  Stopwatch checkpoint_clock_;
  Stopwatch stop_clock_;
  double period_ = kUsualCheckpointSeconds;
  Order order_ = Order::kRun;
  int stop_signal_ = 0;
};

TerminalRun::TerminalRun(const WorkUnit& unit, TerminalOptions options, const JobMaker& new_job)
    : options_(std::move(options)),
      host_(std::make_unique<TerminalHost>(unit, options_)),
      run_(unit, checked_settings(unit, options_, host_->state_folder()), *host_, new_job) {}

TerminalRun::~TerminalRun() = default;

std::optional<int> TerminalRun::step() {
  const auto ending = run_.step();
  if (!ending) return std::nullopt;
  const bool must_stop = options_.reports_any_signal && host_->stop_signal() != 0;
  return ending == Ending::kFinished && !must_stop ? kExitDone
                                                   : kExitAfterSignal + host_->stop_signal();
}

int run_in_terminal(const WorkUnit& unit, const TerminalOptions& options) {
  for (TerminalRun run(unit, options);;) {
    if (const auto status = run.step()) return *status;
  }
}

void run_showing_progress(Job& job, Extent extent) {
  ProgressLine progress(extent);
  for (Steps steps = job.run(); !steps.done(); steps.advance()) progress.show(job.fraction_done());
}

}  // namespace residuum
