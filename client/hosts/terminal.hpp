// Runs one work unit for a person or a script.
#pragma once

#include <filesystem>
#include <optional>

#include "client/device_choice.hpp"
#include "core/work_unit.hpp"

namespace residuum {

struct TerminalOptions {
  ComputeOptions compute;
  std::optional<std::filesystem::path> result_file;
  std::optional<std::filesystem::path> state_folder;
  std::optional<double> checkpoint_seconds;
  bool print_json = false;     // To standard output, else to the result file alone.
  bool print_summary = false;  // The same.
};

// Returns the exit code.
int run_in_terminal(const WorkUnit& unit, const TerminalOptions& options);

}  // namespace residuum
