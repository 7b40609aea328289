#include "client/frontends/gimps/queue.hpp"

#include <ctime>
#include <fstream>
#include <future>
#include <thread>

#include "client/frontends/gimps/job_scheduler.hpp"
#include "client/runtime/log.hpp"
#include "core/mersenne/gimps/result_line.hpp"

namespace residuum {
namespace {

using gimps::Task;

// The process gets each signal once, and every thread must hear of it.
std::optional<int> take_signal_for_thread() {
  static std::mutex mutex;
  static std::vector<int> signals;
  thread_local std::size_t heard = 0;
  const std::scoped_lock lock(mutex);
  if (const auto signal = platform::take_stop_signal()) signals.push_back(*signal);
  return heard < signals.size() ? std::optional(signals[heard++]) : std::nullopt;
}

void wait_a_little() {
  if (const auto signal = take_signal_for_thread()) throw Stopped(*signal);
  std::this_thread::sleep_for(Seconds(0.1));
}

// The work of one device.
class Queue {
 public:
  Queue(gimps::WorkList& list, GimpsOptions options, std::size_t device, const JobMaker& new_job)
      : list_(list), options_(std::move(options)), device_(device), new_job_(new_job) {}

  // The exit code, if a signal came.
  std::optional<int> work_through() {
    std::optional<int> stop;
    try {
      stop = run_lines();
    } catch (...) {
      scheduler_.save_all();
      throw;
    }
    scheduler_.save_all();
    return stop;
  }

 private:
  std::optional<int> run_lines() {
    while (!list_.has_new_prime()) {
      if (scheduler_.take_vacancy()) begin_next_line();
      if (scheduler_.empty()) {
        if (!wait_for_work()) break;
        continue;
      }
      gimps::JobScheduler::Entry& entry = scheduler_.next();
      std::optional<int> status = kExitDone;  // As it stays for a line that is passed over.
      try {
        pass_over_if_it_fails(entry.task, [&] { status = entry.run->step(); });
      } catch (...) {
        scheduler_.remove(entry);  // Its run has saved what it could.
        throw;
      }
      if (!status) continue;
      const Task task = entry.task;
      scheduler_.remove(entry);
      list_.give_back(task);
      if (*status != kExitDone) return status;
    }
    return std::nullopt;
  }

  void begin_next_line() {
    while (const auto task = list_.take(device_)) {
      is_idle_ = false;
      if (pass_over_if_it_fails(*task, [&] { scheduler_.add({*task, run_of(*task)}); })) return;
      list_.give_back(*task);
    }
  }

  // Returns whether any may come: from outside, or once another device has finished a line.
  bool wait_for_work() {
    if (!options_.waits_for_work && !list_.is_busy()) return false;
    if (!std::exchange(is_idle_, true)) {
      log("{}Waiting for work", options_.terminal.label);
      list_.write_status();
    }
    for (int i = 0; i < 10; ++i) wait_a_little();
    return true;
  }

  // Returns whether it succeeded.
  bool pass_over_if_it_fails(const Task& task, const std::function<void()>& action) {
    try {
      action();
      return true;
    } catch (const TemporaryError&) {
      throw;
    } catch (const InputError& error) {
      list_.pass_over(task, error.what(), true);
    } catch (const MachineError& error) {
      list_.pass_over(task, error.what(), false);
    }
    return false;
  }

  std::unique_ptr<TerminalRun> run_of(const Task& task) {
    TerminalOptions terminal = options_.terminal;
    terminal.state_folder = options_.state_folder();
    if (!scheduler_.empty()) terminal.settings = scheduler_.settings();
    terminal.reports_any_signal = true;
    terminal.take_stop_signal = take_signal_for_thread;
    terminal.proof_folder = options_.folder / "proof";
    if (task.unit.work().input_bytes() > 0)
      terminal.input = task.unit.read_input(list_.start_value_path(task.unit));
    terminal.compute.runs_ll_once = true;  // GIMPS has every such test done twice.
    terminal.note_progress = [=, this](double done) { list_.note_progress(task, done); };
    terminal.take_result = [task, this, input = terminal.input](const Result& result) {
      list_.record(task, result, input);
    };
    return std::make_unique<TerminalRun>(task.unit, std::move(terminal), new_job_);
  }

  gimps::WorkList& list_;
  GimpsOptions options_;
  std::size_t device_;
  const JobMaker& new_job_;
  gimps::JobScheduler scheduler_;
  bool is_idle_ = false;
};

// If one device's thread fails, the others go on, and its failure is thrown at the end.
int work_on_devices(const GimpsOptions& options, const std::vector<GimpsOptions>& of_devices,
                    const JobMaker& new_job) {
  gimps::WorkList list(options, wait_a_little);
  const auto work = [&](std::size_t device) {
    // A line is given back only once its run has let go of its checkpoints.
    try {
      const auto stop = Queue(list, of_devices[device], device, new_job).work_through();
      list.give_back_all(device);
      return stop;
    } catch (const std::exception& error) {
      list.give_back_all(device);
      if (of_devices.size() > 1)
        log("{}Stopped: {}", of_devices[device].terminal.label, error.what());
      throw;
    }
  };
  std::vector<std::future<std::optional<int>>> others;
  for (std::size_t device = 1; device < of_devices.size(); ++device)
    others.push_back(std::async(std::launch::async, work, device));
  std::optional<int> stop = work(0);
  for (auto& other : others) stop = std::max(stop, other.get());
  return list.close(stop);
}

}  // namespace

int run_gimps(const GimpsOptions& options, const JobMaker& new_job) {
  const gimps::FileNames names(options.folder, options.worker);
  if (!gimps::WorkFolder::is_one(options.folder, names) &&
      !(options.waits_for_work && std::filesystem::is_directory(options.folder)))
    throw InputError(fmt::format("there is no {}", (options.folder / names.work()).string()));
  platform::hold_stop_signals();
  const std::vector<std::string> devices = each_device_in(options.terminal.compute.device);
  std::vector<GimpsOptions> of_devices(devices.size(), options);
  for (std::size_t i = 0; i < devices.size(); ++i) {
    TerminalOptions& terminal = of_devices[i].terminal;
    terminal.compute.device = devices[i];
    if (devices.size() > 1) terminal.label = fmt::format("Device {}: ", devices[i]);
    settings_for(terminal.compute);  // A bad option is not the fault of each line.
  }
  const LogCopy copy([path = options.folder / names.own(".log")](std::string_view line) {
    std::ofstream(path, std::ios::app)
        << gimps::timestamp(std::time(nullptr)) << "  " << line << '\n';
  });
  try {
    return work_on_devices(options, of_devices, new_job);
  } catch (const Stopped& stop) {
    return stop.exit_code();
  } catch (const MachineError& error) {
    log("{}", error.what());
    return kExitMachineFailed;
  }
}

}  // namespace residuum
