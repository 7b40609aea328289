#include "core/platform/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "calls.hpp"
#include "core/platform/system_files.hpp"

namespace residuum::platform {
namespace {

std::filesystem::path user_folder(const char* variable, const char* below_home) {
  if (const char* chosen = std::getenv(variable); chosen != nullptr && *chosen != '\0') {
    return std::filesystem::path(chosen) / "residuum";
  }
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home != nullptr ? home : ".") / below_home / "residuum";
}

}  // namespace

bool is_lack_of_space(std::error_code error) {
  return error.value() == ENOSPC || error.value() == EDQUOT || error.value() == EFBIG;
}

std::optional<FileId> id_of(const std::filesystem::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

std::error_code rename_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  return error_of(::rename(from.c_str(), to.c_str()));
}

std::error_code unlink_file(const std::filesystem::path& path) {
  return error_of(::unlink(path.c_str()));
}

std::error_code link_file(const std::filesystem::path& path,
                          const std::filesystem::path& new_name) {
  return error_of(::link(path.c_str(), new_name.c_str()));
}

void sync_folder_of(const std::filesystem::path& path) {
  Descriptor(std::filesystem::absolute(path).parent_path(), Descriptor::Access::kRead).sync();
}

void keep_access_rights(const std::filesystem::path& old_path, const Descriptor& new_file) {
  struct stat old {};
  if (::stat(old_path.c_str(), &old) != 0) return;
  std::ignore =
      ::fchown(number_of(new_file), ::geteuid() == 0 ? old.st_uid : ::geteuid(), old.st_gid);
  ::fchmod(number_of(new_file), old.st_mode | S_IWUSR);
}

bool may_make_files_in(const std::filesystem::path& existing_folder) {
  return ::access(existing_folder.c_str(), W_OK | X_OK) == 0;
}

// A file that is there is not opened, since closing it would drop this process's locks on it.
void try_to_make_private_file(const std::filesystem::path& path) {
  const int number =
      ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (number >= 0) ::close(number);
}

Descriptor standard_output() {
  return Descriptor::of(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "standard output");
}

bool is_standard_output(const std::filesystem::path& path) {
  struct stat output {};
  return ::fstat(STDOUT_FILENO, &output) == 0 && !S_ISCHR(output.st_mode) &&
         id_of(path) == FileId{output.st_dev, output.st_ino};
}

std::filesystem::path path_in_code_page(const std::string& text) {
  return text;
}

std::filesystem::path cache_folder() {
  return user_folder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path state_folder() {
  return user_folder("XDG_STATE_HOME", ".local/state");
}

}  // namespace residuum::platform
