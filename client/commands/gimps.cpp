#include "client/commands/gimps.hpp"

#include <ctime>
#include <fstream>
#include <set>
#include <thread>

#include "client/checkpoints.hpp"
#include "client/gimps/turns.hpp"
#include "client/gimps/work_folder.hpp"
#include "client/log.hpp"
#include "core/gimps/assignment.hpp"
#include "core/gimps/result_line.hpp"
#include "core/os/files.hpp"
#include "core/os/process.hpp"
#include "core/proofs/proof.hpp"
#include "core/stopwatch.hpp"

namespace residuum {
namespace {

namespace fs = std::filesystem;

// A kind of failure, so that a finished job is saved on its way out.
class Stopped : public TemporaryError {
 public:
  explicit Stopped(int number)
      : TemporaryError("stopped while waiting for a lock"), signal(number) {}

  int signal;
};

void wait_a_little() {
  if (const auto signal = os::take_stop_signal()) throw Stopped(*signal);
  std::this_thread::sleep_for(Seconds(0.1));
}

// A test that is under way keeps its power, which is part of its checkpoints' name.
WorkUnit as_it_was_begun(const WorkUnit& unit, const fs::path& state_folder) {
  Json fields = unit.identity();
  for (unsigned power = 0; fields.contains("proof_power") && power <= mersenne::kMaxProofPower;
       ++power) {
    fields["proof_power"] = power;
    const Checkpoints checkpoints(state_folder, WorkUnit(fields));
    if (fs::exists(checkpoints.newest_path()) || fs::exists(checkpoints.older_path()))
      return WorkUnit(fields);
  }
  return unit;
}

class Queue {
 public:
  Queue(const GimpsOptions& options, const JobMaker& new_job)
      : options_(options), new_job_(new_job), folder_(options.folder, wait_a_little) {}

  int work_through() {
    folder_.refuse_huge_work_files();
    std::optional<int> stop;
    try {
      stop = take_turns();
    } catch (...) {
      turns_.save_all();
      throw;
    }
    turns_.save_all();
    if (stop) return *stop;
    write_status(nullptr);
    if (!has_new_prime_) log("No work is left that can be done");
    return has_failed_ ? kExitMachineFailed : kExitDone;
  }

 private:
  // The exit code, if a signal came.
  std::optional<int> take_turns() {
    while (!has_new_prime_) {
      if (turns_.take_vacancy()) begin_next_line();
      if (turns_.empty()) break;
      gimps::Turns::Turn& turn = turns_.next();
      std::optional<int> status = kExitDone;  // As it stays for a line that is passed over.
      try {
        pass_over_if_it_fails(turn.line, turn.line_number, [&] { status = turn.run->step(); });
      } catch (...) {
        turns_.remove(turn);  // Its state is in doubt, and must not be saved.
        throw;
      }
      if (status) turns_.remove(turn);
      if (status && *status != kExitDone) return status;
    }
    return std::nullopt;
  }

  // The file is read anew each time, since others may have changed it.
  void begin_next_line() {
    // A line that is under way must not wait for another program.
    if (!turns_.empty() && folder_.has_locked_work()) return;
    const std::vector<std::string> lines = folder_.work_lines();
    bool is_found = false;
    for (std::size_t i = 0; i < lines.size() && !is_found; ++i) {
      if (passed_over_.contains(lines[i])) continue;
      pass_over_if_it_fails(lines[i], i + 1, [&] { is_found = try_to_begin(lines[i], i + 1); });
    }
  }

  // Whether the line is the next to be done, now or later.
  bool try_to_begin(const std::string& line, std::size_t number) {
    const auto assignment = gimps::parse_assignment(line, options_.proof_power);
    if (!assignment || turns_.has(assignment->unit)) return false;
    // No other kind gives the device back before it ends.
    if (turns_.empty() || assignment->unit.kind().name == "pm1")
      turns_.add({line, number, run_of(assignment->unit, line)});
    return true;
  }

  void pass_over_if_it_fails(const std::string& line, std::size_t number,
                             const std::function<void()>& action) {
    const auto pass_over = [&](const char* reason) {
      log("{}, line {}: {}. The line {} stays", gimps::kWorkFile, number, reason, excerpt(line));
      passed_over_.insert(line);
    };
    try {
      action();
    } catch (const TemporaryError&) {
      throw;
    } catch (const InputError& error) {
      pass_over(error.what());
    } catch (const MachineError& error) {
      pass_over(error.what());
      has_failed_ = true;
    }
  }

  std::unique_ptr<TerminalRun> run_of(const WorkUnit& assigned, const std::string& line) {
    TerminalOptions terminal = options_.terminal;
    terminal.state_folder = terminal.state_folder.value_or(options_.folder / "residuum-state");
    const WorkUnit unit = as_it_was_begun(assigned, *terminal.state_folder);
    const fs::path input_file = options_.folder / (unit.work().slug() + ".cert");
    if (!turns_.empty()) terminal.settings = turns_.settings();
    terminal.reports_any_signal = true;
    terminal.proof_folder = options_.folder / "proof";
    if (unit.work().input_bytes() > 0) terminal.input = unit.read_input(input_file);
    terminal.note_progress = [=, this](double done) { note_progress(line, unit, done); };
    terminal.take_result = [=, this](const Result& result) { record(line, assigned, result); };
    return std::make_unique<TerminalRun>(unit, std::move(terminal), new_job_);
  }

  void note_progress(const std::string& line, const WorkUnit& unit, double fraction_done) {
    if (line == line_in_status_ && since_status_.seconds() < 30) return;
    line_in_status_ = line;
    since_status_.restart();
    write_status({{"line", line}, {"work", unit.identity()}, {"fraction_done", fraction_done}});
  }

  void record(const std::string& line, const WorkUnit& assigned, const Result& result) {
    log_line(result.work.work().summarise(result.outcome));
    if (gimps::tells_of_new_prime(result)) announce(result);
    const std::string present = present_form_of(line, assigned);
    const gimps::Origin origin{std::time(nullptr), gimps::parse_assignment(present).value().id,
                               options_.user, options_.computer};
    folder_.replace_by_result(present, gimps::result_line(result, origin).value());
  }

  // AutoPrimeNet rewrites a line when it registers it.
  std::string present_form_of(const std::string& line, const WorkUnit& unit) {
    const std::vector<std::string> lines = folder_.work_lines();
    if (std::ranges::count(lines, line) > 0) return line;
    const auto found = std::ranges::find_if(lines, [&](const std::string& other) {
      try {
        const auto assignment = gimps::parse_assignment(other, options_.proof_power);
        return assignment && assignment->unit.identity() == unit.identity();
      } catch (const InputError&) {
        return false;
      }
    });
    return found != lines.end() ? *found : line;
  }

  void announce(const Result& result) {
    const std::string rule(78, '*');
    log("{0}\n\n  {1} SEEMS TO BE A NEW MERSENNE PRIME!\n\n  Keep this folder as it is, and tell "
        "GIMPS before anyone else. "
        "The other work waits.\n\n{0}",
        rule, result.work.work().slug());
    has_new_prime_ = true;
  }

  void write_status(const Json& running) const {
    const Json status = {
        {"format", 1}, {"time", gimps::timestamp(std::time(nullptr))}, {"running", running}};
    os::write_durably(options_.folder / "residuum-status.json", bytes_of(to_text(status)));
  }

  const GimpsOptions& options_;
  const JobMaker& new_job_;
  gimps::WorkFolder folder_;
  gimps::Turns turns_;
  std::string line_in_status_;
  Stopwatch since_status_;
  std::set<std::string> passed_over_;
  bool has_failed_ = false;
  bool has_new_prime_ = false;
};

}  // namespace

int run_gimps(const GimpsOptions& options, const JobMaker& new_job) {
  if (!gimps::WorkFolder::is_one(options.folder)) {
    throw InputError(fmt::format("there is no {}", (options.folder / gimps::kWorkFile).string()));
  }
  os::hold_stop_signals();
  settings_for(options.terminal.compute);  // A bad option is not the fault of each line.
  const LogCopy copy([path = options.folder / "residuum.log"](std::string_view line) {
    std::ofstream(path, std::ios::app)
        << gimps::timestamp(std::time(nullptr)) << "  " << line << '\n';
  });
  try {
    return Queue(options, new_job).work_through();
  } catch (const Stopped& stop) {
    return kExitAfterSignal + stop.signal;
  } catch (const MachineError& error) {
    log("{}", error.what());
    return kExitMachineFailed;
  }
}

}  // namespace residuum
