#include "client/frontends/terminal/terminal.hpp"

#include <algorithm>

#include "client/frontends/terminal/progress_meter.hpp"
#include "client/runtime/log.hpp"
#include "core/base/errors.hpp"
#include "core/platform/clock.hpp"
#include "core/platform/files.hpp"
#include "core/platform/process.hpp"

namespace residuum {
namespace {

namespace fs = std::filesystem;

constexpr double kUsualCheckpointSeconds = 120;

class ProgressLine {
 public:
  explicit ProgressLine(Extent extent, std::string label = "")
      : label_(std::move(label)),
        width_(label_.empty() ? platform::terminal_width() : std::nullopt),
        meter_(extent, width_) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { show_status(""); }

  void show(double fraction_done) {
    if (const auto line = meter_.update(fraction_done, clock_.seconds())) {
      width_ ? show_status(*line) : log_line(label_ + *line);
    }
  }

 private:
  std::string label_;
  std::optional<int> width_;
  ProgressMeter meter_;
  Stopwatch clock_;
};

// Unless it is named, a proof goes beside its result.
fs::path usual_proof_folder(const TerminalOptions& options) {
  const bool has_plain_file = options.result_file && !is_stream(*options.result_file);
  return options.proof_folder.value_or(has_plain_file ? options.result_file->parent_path() : "");
}

// It is the command's own, so its flaws are the machine's and not the user's.
void check_proof_folder(const fs::path& folder) try {
  platform::make_folders(folder);
  platform::try_writing(folder / "test.proof");
} catch (const TemporaryError& error) {
  throw MachineError(fmt::format("its proof could not be stored: {}", error.what()));
}

void check_destinations(const WorkUnit& unit, const TerminalOptions& options,
                        const fs::path& state_folder) {
  std::vector<NamedFile> outputs;
  if (options.result_file) outputs.push_back({"--out", *options.result_file});
  if (unit.work().max_proof_bytes() == 0) {
    if (options.proof_file) throw InputError("--proof needs work with a proof power");
  } else if (options.proof_file) {
    if ((options.print_json || options.print_summary) &&
        platform::is_standard_output(*options.proof_file))
      throw InputError("--proof names standard output, where the answer goes; name another file");
    outputs.push_back({"--proof", *options.proof_file});
  } else if (options.proof_folder) {
    check_proof_folder(*options.proof_folder);
  } else if (const fs::path folder = usual_proof_folder(options);
             !platform::can_write_in(folder / ".")) {
    throw InputError(fmt::format("a proof cannot be written in {}; name a file with --proof",
                                 fs::absolute(folder / ".").string()));
  }
  check_outputs(outputs, options.files_read);
  if (!platform::can_write_in(state_folder)) {
    throw InputError(
        fmt::format("checkpoints cannot be kept in {}; name another folder with --state",
                    state_folder.string()));
  }
}

bool says_the_same(const fs::path& earlier_file, const Result& result) try {
  return !first_difference(UncheckedResult::read(earlier_file),
                           UncheckedResult::parse(Fields::of(result)));
} catch (const InputError&) {
  return false;
}

bool is_done_already(const WorkUnit& unit, const TerminalOptions& options) try {
  if (!options.skips_done_work || !options.result_file || is_stream(*options.result_file))
    return false;
  UncheckedResult::read(*options.result_file).unaltered(unit);
  return true;
} catch (const InputError&) {
  return false;
}

JobSettings checked_settings(const WorkUnit& unit, const TerminalOptions& options,
                             const fs::path& state_folder) {
  platform::hold_stop_signals();  // Before a driver starts its threads.
  check_destinations(unit, options, state_folder);
  JobSettings settings = options.settings ? *options.settings : settings_for(options.compute);
  settings.input = options.input;
  return settings;
}

}  // namespace

class TerminalFrontend final : public Frontend {
 public:
  TerminalFrontend(const WorkUnit& unit, const TerminalOptions& options)
      : options_(options), progress_(unit.work().extent(), options.label) {}

  fs::path state_folder() const override {
    return options_.state_folder.value_or(platform::state_folder());
  }

  Order order() override {
    const auto signal = options_.take_stop_signal();
    if (signal && order_ == Order::kRun) {
      log("Checking the work so far before saving it. Interrupt again to skip that");
      stop_signal_ = *signal;
      order_ = Order::kStop;
      stop_clock_.restart();
    } else if (signal && platform::is_urgent(*signal) && stop_clock_.seconds() > 0.2) {
      // One interrupt may arrive twice: from the terminal, and passed on by a wrapper.
      order_ = Order::kStopNow;
    }
    return order_;
  }

  void show_progress(double fraction_done) override {
    progress_.show(fraction_done);
    if (options_.note_progress) options_.note_progress(fraction_done);
  }

  double set_min_checkpoint_period(double seconds) override {
    period_ = options_.checkpoint_seconds.value_or(std::max(seconds, kUsualCheckpointSeconds));
    return period_;
  }
  bool checkpoint_is_due() override { return checkpoint_clock_.seconds() >= period_; }
  void checkpoint_written() override { checkpoint_clock_.restart(); }

  void store_proof(const std::string& usual_name, ByteView content) override {
    if (options_.proof_file) write_and_keep_earlier(*options_.proof_file, content);
    const fs::path path = options_.proof_file
                              ? *options_.proof_file
                              : write_beside_earlier(usual_proof_folder(options_) / usual_name,
                                                     content, options_.result_file);
    log("Wrote the proof {}", path.string());
  }

  void deliver(const Result& result) override {
    show_status("");
    try {
      options_.take_result ? options_.take_result(result) : write(result);
    } catch (const MachineError&) {
      log("The result could not be stored. {}", result.summary());
      throw;
    }
  }

  int stop_signal() const { return stop_signal_; }

 private:
  void write(const Result& result) const {
    const std::string text = result.text();
    if (options_.result_file) {
      write_and_keep_earlier(*options_.result_file, bytes_of(text),
                             [&](const fs::path& file) { return says_the_same(file, result); });
    }
    if (options_.print_json) platform::write_standard_output(bytes_of(text));
    if (options_.print_summary) {
      platform::write_standard_output(bytes_of(result.summary() + '\n'));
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
      frontend_(std::make_unique<TerminalFrontend>(unit, options_)),
      settings_(checked_settings(unit, options_, frontend_->state_folder())),
      run_(start_run(unit, settings_, *frontend_, new_job)) {}

TerminalRun::~TerminalRun() = default;

std::optional<int> TerminalRun::step() {
  const auto ending = run_.step();
  if (!ending) return std::nullopt;
  const bool must_stop = options_.reports_any_signal && frontend_->stop_signal() != 0;
  return ending == Ending::kFinished && !must_stop ? kExitDone
                                                   : kExitAfterSignal + frontend_->stop_signal();
}

int run_in_terminal(const WorkUnit& unit, const TerminalOptions& options) {
  if (is_done_already(unit, options)) return kExitDone;
  TerminalRun run(unit, options);
  std::optional<int> status = run.step();
  // That step took the lock. Another copy may have finished while the device was being opened.
  if (!status && is_done_already(unit, options)) return kExitDone;
  while (!status) status = run.step();
  return *status;
}

void run_showing_progress(Job& job, Extent extent) {
  ProgressLine progress(extent);
  for (Steps steps = job.run(); !steps.done(); steps.advance()) {
    progress.show(job.fraction_done());
    if (const auto signal = platform::take_stop_signal()) throw Stopped(*signal);
  }
}

}  // namespace residuum
