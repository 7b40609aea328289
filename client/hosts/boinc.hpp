// Runs the task in the current folder for the BOINC client. Only boinc.cpp knows BOINC's API.
#pragma once

#include <string>

namespace residuum {

bool is_in_boinc_slot();

// `cpu_device` applies when the client assigned no GPU: "cpu", "host", or empty for the better.
[[noreturn]] void run_under_boinc(const std::string& cpu_device);

}  // namespace residuum
