// This process: its signals, its terminal and its use of the CPU.
#pragma once

#include <optional>

namespace residuum::os {

// From now on SIGINT and SIGTERM wait to be taken. Call it before any thread starts, so that
// neither a driver's threads nor its own signal handlers ever see them.
void hold_stop_signals();
std::optional<int> take_stop_signal();

// Makes a closed pipe or a file size limit a failed write, not a sudden death.
void survive_failed_writes();

// The width of the terminal on standard error, or nothing if it is not one.
std::optional<int> terminal_width();

// Over all threads.
double cpu_seconds();

}  // namespace residuum::os
