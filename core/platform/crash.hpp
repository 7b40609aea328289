// Crashes of this process, which as a rule are those of a driver that it has loaded.
#pragma once

#include <filesystem>
#include <string_view>

namespace residuum::platform {

// From now on a crash of any thread prints this, and ends the process with kExitMachineFailed.
// Call it before a driver is loaded, and again afterwards.
void explain_crashes(std::string_view message);

// From now on a crash leaves this file and exits with 0, if the file can be made.
void mark_crashes_with(const std::filesystem::path& file);

// From now on, an exit() that was not prepared counts as a crash. Compilers give up in that way.
void catch_exits_of_drivers();

// Before exit(). It keeps the libraries' static objects from being destroyed under a background
// thread that is still compiling.
void prepare_exit(int status);

}  // namespace residuum::platform
