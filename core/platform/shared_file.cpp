#include "core/platform/shared_file.hpp"

#include "core/base/errors.hpp"
#include "core/platform/system_files.hpp"

namespace residuum::platform {

SharedFile::SharedFile(std::filesystem::path path)
    : path_(std::move(path)), access_(SharedAccess::to(path_)) {}

SharedFile::SharedFile(SharedFile&&) noexcept = default;

SharedFile::~SharedFile() = default;

bool SharedFile::is_still_at_its_path() const {
  return id_of(path_) == access_->id();
}

bool SharedFile::try_to_lock() const {
  return access_->try_to_lock();
}

std::uint64_t SharedFile::size() const {
  return access_->descriptor()->size();
}

Bytes SharedFile::read(std::uint64_t offset, std::size_t at_most) const {
  const auto file = access_->descriptor();
  const std::uint64_t end = file->size();
  if (offset >= end) return {};
  file->seek(offset);
  return file->read(std::min<std::uint64_t>(at_most, end - offset));
}

// Through a descriptor of its own, since watchers wait for a close after a write.
void SharedFile::append(ByteView content) const {
  const Descriptor end(path_, Descriptor::Access::kAppend);
  const std::uint64_t before = size();
  try {
    end.write(content);
  } catch (const MachineError&) {
    if (text_of(content).starts_with(text_of(read(before, content.size() + 1))))
      access_->descriptor()->truncate(before);
    throw;
  }
  end.sync();
  if (before == 0) sync_folder_of(path_);
}

void SharedFile::overwrite(std::uint64_t offset, ByteView content) const {
  const auto file = access_->descriptor();
  file->seek(offset);
  file->write(content);
  file->sync();
}

SharedFile::Exclusion::Exclusion(const SharedFile& file)
    : file_(file), is_granted_(file.access_->exclude_others()) {}

SharedFile::Exclusion::~Exclusion() {
  if (is_granted_) file_.access_->admit_others();
}

void SharedFile::Exclusion::truncate(std::uint64_t old_size, std::uint64_t new_size) const {
  if (is_granted_ && new_size != old_size && file_.size() == old_size)
    file_.access_->descriptor()->truncate(new_size);
}

}  // namespace residuum::platform
