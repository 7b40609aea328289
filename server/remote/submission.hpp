// Sends work units to a project, follows them and fetches their results. Batches and jobs are named
// after their content, so a retry, or the same command given again, finds what was already sent.
#pragma once

#include "server/remote/remote_project.hpp"

namespace residuum::server {

struct Submission {
  std::vector<std::filesystem::path> work_files;
  std::filesystem::path result_folder = ".";
  std::string label;
  double poll_seconds = 60;
  int tries = 5;
  bool no_wait = false;
};

// Returns whether no job has failed.
bool submit(const RemoteProject& project, const Submission& submission);

}  // namespace residuum::server
