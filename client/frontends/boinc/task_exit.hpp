// How a task tells the BOINC client that it has ended, or wants another start.
#pragma once

#include "client/runtime/run_loop.hpp"

namespace residuum {

[[noreturn]] void end_task(Ending ending);
[[noreturn]] void fail_task(int status, const char* reason);
[[noreturn]] void postpone_task(const char* reason);

// Each start may freeze the volunteer's screen again. So the delays double, and in the end the
// task fails.
[[noreturn]] void back_off_from_driver(const char* reason);
// Throws opencl::DriverFailure if the last start crashed.
void take_up_driver_failures();
// From now on the task is worth another start after a crash.
void note_progress();
// The driver works, so its earlier failures are forgotten.
void note_saved_progress();

}  // namespace residuum
