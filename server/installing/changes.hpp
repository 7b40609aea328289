// An installation is planned whole before any of it is done, so that a refusal or a dry run leaves
// the project as it was.
#pragma once

#include <functional>

#include "server/boinc/project.hpp"

namespace residuum::server {

class Changes {
 public:
  explicit Changes(std::filesystem::path project) : folder_(std::move(project)) {}

  void add(std::string description, std::function<void()> action);
  // Nothing, if the file holds this already. The path is relative to the project.
  void write(const std::filesystem::path& path, std::string content, bool is_program = false);

  // A line for each, after the prefix.
  void describe(std::string_view prefix) const;
  void carry_out_quietly() const;
  void carry_out(bool dry_run) const;

 private:
  std::filesystem::path folder_;
  std::vector<std::pair<std::string, std::function<void()>>> steps_;
};

}  // namespace residuum::server
