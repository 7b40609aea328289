// The worker for one or more platforms, as packaging/bundle.sh gathers them.
#pragma once

#include "server/boinc/project.hpp"
#include "server/installing/platforms.hpp"

namespace residuum::server {

struct BundleFile {
  std::string name;
  std::string physical_name;  // BOINC's files may never change, so each content has its own.
  std::string content;
  std::string signature;  // Empty if the project's own key is to sign it.
  bool is_program = false;
};

// The program, and any libraries that go with it.
struct Worker {
  const Platform* platform = nullptr;
  std::vector<BundleFile> files;
  std::string api_version;
  std::optional<unsigned> min_libc_version;
  std::optional<std::uint64_t> min_os_version;
};

struct Bundle {
  std::vector<Worker> workers;

  // Throws InputError, also if it has no worker for this server.
  static Bundle read(const std::filesystem::path& folder);
  const Worker& own_worker() const;
  // Takes NAME.sig for each file. Throws InputError unless the project's key made it, for that
  // file.
  void add_signatures(const Project& project, const std::filesystem::path& folder);
};

}  // namespace residuum::server
