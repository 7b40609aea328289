// This process: its signals, its terminal and its use of the CPU.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace residuum::platform {

std::vector<std::string> arguments_in_utf8(std::span<char*> in_code_page);
// Bytes then go out as they are, and no line waits in a buffer: minutes can pass between two, and a
// run that is stopped must not lose the earlier ones.
void prepare_standard_streams();
// As after a double click. The window will close when this process ends.
bool has_window_to_itself();

// Returns whether the library that finds OpenCL's drivers is there. If not, nothing may call it.
bool load_opencl_loader();

// From now on the signals that ask for a stop wait to be taken: SIGINT, SIGTERM, and unless they
// were ignored at the start, as by nohup, SIGHUP, SIGUSR1, SIGUSR2 and SIGXCPU. Call it before any
// thread starts, so that neither a driver's threads nor its own signal handlers ever see them.
void hold_stop_signals();
bool has_stop_signal();
std::optional<int> take_stop_signal();
// Whether it comes from someone who wants the process gone, and not as a mere warning.
bool is_urgent(int signal);

// Makes a closed pipe or a file size limit a failed write, not a sudden death.
void survive_failed_writes();

// The width of the terminal on standard error, or nothing if it is not one.
std::optional<int> terminal_width();

// Over all threads.
double process_seconds();

}  // namespace residuum::platform
