// The worker and its libraries, as packaging/bundle.sh gathers them.
#pragma once

#include "server/boinc/project.hpp"

namespace residuum::server {

struct BundleFile {
  std::string name;
  std::string physical_name;  // BOINC's files may never change, so each content has its own.
  std::string content;
  std::string signature;  // Empty if the project's own key is to sign it.

  bool is_worker() const { return name == "residuum"; }
};

struct Bundle {
  std::vector<BundleFile> files;
  std::string min_libc_version;
  std::string api_version;

  // Throws InputError.
  static Bundle read(const std::filesystem::path& folder);
  // Takes NAME.sig for each file. Throws InputError unless the project's key made it, for that
  // file.
  void add_signatures(const Project& project, const std::filesystem::path& folder);
};

}  // namespace residuum::server
