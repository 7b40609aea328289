#include "core/platform/locks.hpp"

#include <fmt/core.h>

#include "core/base/errors.hpp"
#include "core/platform/files.hpp"
#include "core/platform/system_files.hpp"

namespace residuum::platform {

ProcessLock::ProcessLock(std::filesystem::path path, std::string mark)
    : path_(std::move(path)),
      mark_(std::move(mark)),
      file_(std::make_unique<Descriptor>(path_, Descriptor::Access::kWrite)) {
  if (const Descriptor::Lock lock = file_->lock(false); lock != Descriptor::Lock::kTaken) {
    throw TemporaryError(fmt::format("cannot lock {}: {}", path_.string(),
                                     lock == Descriptor::Lock::kHeldByAnother
                                         ? "another copy of this program is working there"
                                         : "its file system has no locks"));
  }
  file_->write(bytes_of(mark_));
  file_->sync();
}

ProcessLock::~ProcessLock() = default;

bool ProcessLock::try_to_create(const std::filesystem::path& lock_file) const {
  const std::error_code error = link_file(path_, lock_file);
  if (!error) return true;
  if (error != std::errc::file_exists) {  // The file system has no links.
    if (const auto file = Descriptor::open_any(lock_file, Descriptor::Access::kWriteNew)) {
      try {
        file->write(bytes_of(mark_));
        file->sync();
      } catch (const MachineError&) {
        std::ignore =
            unlink_file(lock_file);  // Without the mark it would pass for another program's.
        throw;
      }
      return true;
    }
  }
  try {
    return text_of(read_file(lock_file, mark_.size())) == mark_;
  } catch (const MachineError&) {
    return false;  // It has just gone, or is another user's.
  }
}

// The holder before may have removed the file since it was opened here.
std::optional<TemporaryLock> TemporaryLock::try_to_take(const std::filesystem::path& path) {
  while (true) {
    auto file = std::make_unique<Descriptor>(path, Descriptor::Access::kWrite);
    if (!file->try_to_lock()) return std::nullopt;
    if (file->is_file_at(path)) return TemporaryLock(path, std::move(file));
  }
}

TemporaryLock::TemporaryLock(std::filesystem::path path, std::unique_ptr<Descriptor> file)
    : path_(std::move(path)), file_(std::move(file)) {}

TemporaryLock::TemporaryLock(TemporaryLock&&) noexcept = default;

TemporaryLock::~TemporaryLock() {
  if (file_) std::ignore = unlink_file(path_);
}

}  // namespace residuum::platform
