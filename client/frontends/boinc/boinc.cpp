#include "client/frontends/boinc/boinc.hpp"

// First, because it sets the OpenCL version for BOINC's header too.
#include "client/opencl/api.hpp"

#include <boinc/boinc_api.h>
#include <boinc/boinc_opencl.h>
#include <boinc/error_numbers.h>
#include <boinc/parse.h>

#include <cmath>
#include <cstdlib>

#include "client/frontends/boinc/task_exit.hpp"
#include "client/jobs/run_work.hpp"
#include "client/runtime/log.hpp"
#include "client/runtime/retries.hpp"
#include "core/base/errors.hpp"
#include "core/base/out_of_memory.hpp"
#include "core/platform/files.hpp"
#include "core/platform/process.hpp"

namespace residuum {
namespace {

namespace fs = std::filesystem;

constexpr const char* kWorkFile = "work.json";
constexpr const char* kResultFile = "result.json";
constexpr const char* kInputFile = "input.bin";
constexpr const char* kProofFile = "proof.bin";

fs::path resolve(const char* logical_name) {
  std::string physical_name;
  boinc_resolve_filename_s(logical_name, physical_name);
  return platform::path_in_code_page(physical_name);
}

class BoincFrontend final : public Frontend {
 public:
  BoincFrontend(const APP_INIT_DATA& task, double trickle_seconds)
      : volunteers_period_(task.checkpoint_period),
        earlier_seconds_(task.starting_elapsed_time),
        trickle_seconds_(trickle_seconds),
        trickles_(trickles_due()) {}

  fs::path state_folder() const override { return "."; }

  Order order() override {
    // A shutdown of the machine may reach the task before it reaches the client.
    if (platform::take_stop_signal()) ++signals_;
    if (boinc_status.abort_request != 0) return Order::kAbort;
    if (signals_ > 1) return Order::kStopNow;
    if (boinc_status.quit_request != 0 || boinc_status.no_heartbeat != 0 || signals_ > 0) {
      return Order::kStop;
    }
    return boinc_status.suspended != 0 ? Order::kSuspend : Order::kRun;
  }

  // The client takes exactly zero for no report, and would show a guess of its own.
  void show_progress(double fraction_done) override {
    boinc_fraction_done(std::max(fraction_done, 1e-6));
    if (!first_fraction_) first_fraction_ = fraction_done;
    if (fraction_done > *first_fraction_ && !std::exchange(has_progressed_, true)) note_progress();
    if (trickles_due() <= trickles_) return;
    trickles_ = trickles_due();
    std::string variety = "residuum_progress";
    std::string message = fmt::format("<fraction_done>{}</fraction_done>", fraction_done);
    boinc_send_trickle_up(variety.data(), message.data());
  }

  double set_min_checkpoint_period(double seconds) override {
    boinc_set_min_checkpoint_period(static_cast<int>(std::ceil(seconds)));
    return std::max(seconds, volunteers_period_);
  }

  // Each true answer from BOINC opens a critical section, so it is asked only until it gives one.
  bool checkpoint_is_due() override {
    due_ = due_ || boinc_time_to_checkpoint() != 0;
    return due_;
  }

  void checkpoint_written() override {
    if (!std::exchange(due_, false)) boinc_begin_critical_section();
    boinc_checkpoint_completed();
    if (has_progressed_) note_saved_progress();
  }

  void store_proof(const std::string& /*usual_name*/, ByteView content) override {
    with_retries([&] { platform::write_durably(resolve(kProofFile), content); });
  }

  // A project's site shows what follows "Answer:" only to the task's owner.
  void deliver(const Result& result) override {
    const std::string text = result.text();
    with_retries([&] { platform::write_durably(resolve(kResultFile), bytes_of(text)); });
    log("Answer: {}", result.public_summary());
  }

 private:
  // By the task's whole run time, so that one that is often restarted still reports.
  double trickles_due() const {
    return std::floor((earlier_seconds_ + boinc_elapsed_time()) / trickle_seconds_);
  }

  double volunteers_period_;
  double earlier_seconds_;
  double trickle_seconds_;
  double trickles_;
  bool due_ = false;
  int signals_ = 0;
  std::optional<double> first_fraction_;
  bool has_progressed_ = false;
};

std::optional<opencl::Device> assigned_device(const APP_INIT_DATA& task,
                                              const std::string& cpu_device) {
  if (task.gpu_type[0] == '\0') {
    // An OpenCL CPU device would take every core, so it must be asked for.
    if (cpu_device.empty() || needs_no_opencl(cpu_device)) return std::nullopt;
    // A GPU that the client did not assign is not ours to take.
    std::vector<opencl::Device> devices = opencl::list_devices();
    std::erase_if(devices, [](const opencl::Device& device) { return device.is_gpu; });
    return choose_device(cpu_device, devices);
  }
  cl_device_id device = nullptr;
  cl_platform_id platform = nullptr;
  const int status =
      opencl::load_opencl() ? boinc_get_opencl_ids(&device, &platform) : ERR_NOT_FOUND;
  if (status != 0) {
    throw TemporaryError(fmt::format("the {} GPU that BOINC assigned was not found (error {}). {}",
                                     task.gpu_type, status, kDriverAdvice));
  }
  return opencl::describe_device(device);
}

// A volunteer may ask in two places, and the gentler wish holds.
Throttle with_preferences(Throttle throttle, const APP_INIT_DATA& task) {
  const char* preferences = task.project_preferences != nullptr ? task.project_preferences : "";
  bool is_gentle = false;
  parse_bool(preferences, "residuum_gentle", is_gentle);
  throttle.is_gentle = throttle.is_gentle || is_gentle;
  if (int percent = 0; parse_int(preferences, "<residuum_duty_cycle>", percent) && percent > 0) {
    throttle.duty_percent = std::clamp(static_cast<unsigned>(percent), Throttle::kMinDutyPercent,
                                       throttle.duty_percent);
  }
  log("Batches of {:.0f} ms, for up to {}% of the time", 1e3 * throttle.kernel_seconds(),
      throttle.duty_percent);
  return throttle;
}

// The task was killed between storing its result and telling the client.
bool is_already_delivered(const WorkUnit& unit) {
  try {
    return UncheckedResult::read(resolve(kResultFile)).work.identity() == unit.identity();
  } catch (const InputError&) {
    return false;
  }
}

// A mistake in its options must not throw away a task that may be weeks along. The client shows the
// reason for a delay, and the volunteer can mend it.
template <typename Action>
auto from_command_line(const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw TemporaryError(fmt::format("the <cmdline> of app_config.xml is wrong: {}", error.what()));
  }
}

JobSettings settings_of_task(const APP_INIT_DATA& task, const WorkUnit& unit,
                             const ComputeOptions& wishes) {
  JobSettings settings =
      narrowed_to(unit, {nullptr, platform::path_in_code_page(task.project_dir) / "residuum-cache",
                         wishes.transform, wishes.length});
  const double granted = wishes.threads ? *wishes.threads : task.ncpus;
  settings.threads =
      granted >= 1 ? static_cast<unsigned>(std::min<double>(granted, kMaxThreads)) : 1;
  choose_cpu_code(wishes, settings);
  settings.tuning_folder = platform::cache_folder();
  settings.memory_bytes = wishes.memory_bytes;
  settings.runs_ll_once = true;  // Every LL task has a replica.
  const std::uint64_t bound =
      task.rsc_disk_bound > 0 ? static_cast<std::uint64_t>(task.rsc_disk_bound) : UINT64_MAX;
  // A job whose template has no place for a proof makes none.
  const bool takes_proof = resolve(kProofFile) != kProofFile;
  settings.disk_bytes = takes_proof ? std::min(bound, wishes.disk_bytes.value_or(bound)) : 0;
  if (const auto device = assigned_device(task, wishes.device)) {
    const Throttle throttle = with_preferences(wishes.throttle, task);
    settings.session =
        opencl::open_session(as_planned_for(*device, wishes), settings.cache_folder, throttle);
  }
  return settings;
}

// On return the device has been released, which the client does not wait long for after the finish.
Ending run_task(const std::function<BoincOptions()>& read_options) {
  const WorkUnit unit = WorkUnit::read(resolve(kWorkFile));
  if (is_already_delivered(unit)) return Ending::kFinished;
  take_up_driver_failures();
  const BoincOptions options = from_command_line(read_options);
  APP_INIT_DATA task;
  boinc_get_init_data(task);
  JobSettings settings =
      from_command_line([&] { return settings_of_task(task, unit, options.compute); });
  if (unit.work().input_bytes() > 0) settings.input = unit.read_input(resolve(kInputFile));
  if (settings.transform || settings.length) from_command_line([&] { make_job(unit, settings); });
  BoincFrontend frontend(task, options.trickle_seconds);
  return run_work(unit, settings, frontend);
}

}  // namespace

bool has_boinc_client() {
  std::error_code ignored;
  return fs::exists(INIT_DATA_FILE, ignored);
}

bool is_in_boinc_slot() {
  std::error_code ignored;
  return has_boinc_client() || fs::exists(kWorkFile, ignored);
}

void run_under_boinc(const std::function<BoincOptions()>& read_options) {
  platform::hold_stop_signals();
  BOINC_OPTIONS options;
  boinc_options_defaults(options);
  options.normal_thread_priority = 1;
  options.multi_thread = 1;
  options.direct_process_action = 0;  // The library would quit without a last checkpoint.
  if (const int status = boinc_init_options(&options); status != 0) {
    log("residuum: BOINC's library did not start (error {})", status);
    std::exit(kExitMachineFailed);
  }
  when_gmp_is_out_of_memory(postpone_task);
  log("Residuum {}", RESIDUUM_VERSION);
  try {
    end_task(run_task(read_options));
  } catch (const opencl::DriverFailure& failure) {
    back_off_from_driver(failure.what());
  } catch (const TemporaryError& error) {
    postpone_task(error.what());
  } catch (const InputError& error) {
    fail_task(kExitBadInput, error.what());
  } catch (const std::exception& error) {
    fail_task(kExitMachineFailed, error.what());
  }
}

}  // namespace residuum
