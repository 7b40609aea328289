// A project that `create` has made has a MariaDB and an Apache of its own, in its folder
// `services`.
#pragma once

#include <filesystem>

#include "core/platform/users.hpp"

namespace residuum::server {

// Who runs a project that root has made. The web server meets strangers, so it cannot read the
// ledger or the private keys.
inline constexpr const char* kOwnerName = "residuum";
inline constexpr const char* kWebUserName = "residuum-web";

class Services {
 public:
  explicit Services(const std::filesystem::path& project);

  std::filesystem::path folder() const { return project_ / "services"; }
  std::filesystem::path database_folder() const { return folder() / "database"; }
  std::filesystem::path web_folder() const { return folder() / "web"; }
  bool exist() const { return std::filesystem::is_directory(folder()); }
  bool are_stopped() const { return std::filesystem::exists(folder() / "stopped"); }

  // Or root would leave files that the project cannot change.
  void become_owner() const;

  // As the owner. Each returns once it is done, and may be repeated.
  void make_database(const std::string& schema) const;
  void start_database() const;
  void stop_database() const;

  // These take in BOINC's daemons too. Throw InputError unless the services exist.
  void start() const;
  void stop() const;
  // Starts whatever has ended, and BOINC's periodic tasks, unless the project was stopped.
  void keep_running() const;

 private:
  platform::User owner() const;
  void start_with(const std::string& boinc_option) const;
  std::vector<std::string> database_control(const std::string& action) const;
  std::vector<std::string> web_control(const std::string& action) const;

  std::filesystem::path project_;
};

}  // namespace residuum::server
