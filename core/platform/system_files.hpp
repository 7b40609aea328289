// What each system's folder supplies for files, beside the Descriptor. For this folder's sources.
#pragma once

#include <memory>

#include "core/platform/descriptor.hpp"

namespace residuum::platform {

bool is_lack_of_space(std::error_code error);
std::optional<FileId> id_of(const std::filesystem::path& path);

// It replaces any file that is there, in one step.
std::error_code rename_file(const std::filesystem::path& from, const std::filesystem::path& to);
std::error_code unlink_file(const std::filesystem::path& path);
std::error_code link_file(const std::filesystem::path& path, const std::filesystem::path& new_name);
// Makes a new or a removed name durable.
void sync_folder_of(const std::filesystem::path& path);

// As far as this user may. A file may be closed to others, or need its group to be read at all.
void keep_access_rights(const std::filesystem::path& old_path, const Descriptor& new_file);
bool may_make_files_in(const std::filesystem::path& existing_folder);

// A copy of its own, which may be closed.
Descriptor standard_output();

// How a SharedFile reaches its file. Windows cannot replace a file that is open, so there it is
// opened for each use.
class SharedAccess {
 public:
  // Makes the file if need be.
  static std::unique_ptr<SharedAccess> to(const std::filesystem::path& path);
  virtual ~SharedAccess() = default;

  virtual std::shared_ptr<const Descriptor> descriptor() const = 0;
  virtual FileId id() const = 0;
  virtual bool try_to_lock() = 0;
  // Returns false if another has the file open, or the system does not offer this.
  virtual bool exclude_others() = 0;
  virtual void admit_others() = 0;
};

}  // namespace residuum::platform
