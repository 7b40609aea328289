#include "client/frontends/boinc/task_exit.hpp"

#include "client/opencl/api.hpp"

#include <boinc/boinc_api.h>
#include <boinc/error_numbers.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "client/runtime/log.hpp"
#include "core/platform/crash.hpp"
#include "core/platform/files.hpp"

namespace residuum {
namespace {

constexpr int kRetrySeconds = 600;
// The delays add up to 42 hours, in which the volunteer can mend the driver.
constexpr std::size_t kMaxDriverFailures = 8;

constexpr const char* kCrashMark = "driver_crashed";
constexpr const char* kFailuresFile = "driver_failures";  // A byte for each since a checkpoint.

[[noreturn]] void postpone_task_by(int seconds, const char* reason) {
  static_cast<void>(std::fprintf(stderr, "residuum: %s\n", reason));
  platform::prepare_exit(0);
  boinc_temporary_exit(seconds, reason, true);
  std::exit(0);  // The disk is too full even for the note that asks for a delay.
}

// Returns how many there have been.
std::size_t count_driver_failure() try {
  Bytes failures = platform::read_any_file(kFailuresFile).value_or(Bytes());
  failures.push_back('x');
  platform::write_durably(kFailuresFile, failures);
  return failures.size();
} catch (const MachineError&) {
  return 1;  // With a full disk, the client's own limit on starts must do.
}

bool slot_has_checkpoint() {
  return std::ranges::any_of(std::filesystem::directory_iterator("."), [](const auto& entry) {
    return entry.path().filename().string().find(".checkpoint") != std::string::npos &&
           entry.path().extension() != ".lock";
  });
}

}  // namespace

void end_task(Ending ending) {
  // To the client, a plain exit with 0 means that the task is to be started again.
  const int status = ending == Ending::kAborted ? EXIT_ABORTED_BY_CLIENT : kExitDone;
  platform::prepare_exit(status);
  if (ending == Ending::kFinished) boinc_finish(status);
  std::exit(status);
}

void fail_task(int status, const char* reason) {
  log("residuum: {}", reason);
  platform::prepare_exit(status);
  boinc_finish_message(status, reason, status == kExitMachineFailed);
  std::abort();
}

void postpone_task(const char* reason) {
  postpone_task_by(kRetrySeconds, reason);
}

void back_off_from_driver(const char* reason) {
  const std::size_t failures = count_driver_failure();
  if (failures > kMaxDriverFailures) fail_task(kExitMachineFailed, reason);
  postpone_task_by(kRetrySeconds << (failures - 1), reason);
}

// A task that has nothing to lose fails at its first crash.
void take_up_driver_failures() {
  if (slot_has_checkpoint()) platform::mark_crashes_with(kCrashMark);
  std::error_code ignored;
  if (std::filesystem::remove(kCrashMark, ignored)) {
    throw opencl::DriverFailure(
        "the OpenCL driver crashed. Update it; the task goes on from any checkpoint that it has");
  }
}

void note_progress() {
  platform::mark_crashes_with(kCrashMark);
}

void note_saved_progress() {
  std::error_code ignored;
  std::filesystem::remove(kFailuresFile, ignored);
}

}  // namespace residuum
