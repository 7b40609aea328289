// The script that runs a batch, and the commands that submit it.
#pragma once

#include "server/batch/batch.hpp"

namespace residuum::server {

struct SlurmOptions {
  std::string partition;
  std::string account;
  bool wants_gpu = false;
  unsigned cores = 1;
  Unit array_size = 1000;  // Slurm allows 1,001 unless it is set otherwise.
};

// Throws InputError for what a script could not say.
void check_fit_for_slurm(const std::filesystem::path& folder, const SlurmOptions& options);
void write_script(const Batch& batch, const SlurmOptions& options);

// For a shell.
std::string in_quotes(const std::string& word);
// Runs these units, and passes over any others of the same tasks that are done.
std::string sbatch_command(const Batch& batch, const std::vector<Unit>& units);

}  // namespace residuum::server
