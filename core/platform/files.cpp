#include "core/platform/files.hpp"

#include "core/base/errors.hpp"
#include "core/platform/system_files.hpp"

namespace residuum::platform {
namespace {

namespace fs = std::filesystem;
using Access = Descriptor::Access;

bool is_failure_but_for_absence(std::error_code error) {
  return error && error != std::errc::no_such_file_or_directory;
}

// Also of a link to a file that is not there yet.
fs::path target_of(const fs::path& path) {
  constexpr int kMaxLinks = 40;
  std::error_code ignored;
  fs::path target = path;
  for (int links = 0; fs::is_symlink(target, ignored); ++links) {
    if (links == kMaxLinks)
      fail("write", path, std::make_error_code(std::errc::too_many_symbolic_link_levels));
    target = target.parent_path() / fs::read_symlink(target, ignored);
  }
  return target;
}

// One fixed name leaves no litter after a kill; the lock keeps two writers apart. The writer that
// held it before may have renamed the file away, and then the name must be opened afresh.
Descriptor claim(const fs::path& temporary) {
  while (true) {
    Descriptor file(temporary, Access::kWrite);
    if (file.lock(true) != Descriptor::Lock::kTaken || file.is_file_at(temporary)) return file;
  }
}

fs::path nearest_existing(const fs::path& path) {
  std::error_code ignored;
  fs::path existing = fs::absolute(path, ignored);
  while (!fs::exists(existing, ignored) && existing.has_relative_path()) {
    existing = existing.parent_path();
  }
  return existing;
}

}  // namespace

Bytes read_file(const fs::path& path, std::size_t at_most) {
  return Descriptor(path, Access::kRead).read(at_most);
}

std::optional<Bytes> read_any_file(const fs::path& path, std::size_t at_most) {
  const auto file = Descriptor::open_any(path, Access::kRead);
  return file ? std::optional(file->read(at_most)) : std::nullopt;
}

void write_durably(const fs::path& path, ByteView content,
                   const std::optional<fs::path>& keep_old_as) {
  write_durably_if(path, content, [&](const fs::path& target) {
    const std::error_code error =
        keep_old_as ? rename_file(target, *keep_old_as) : std::error_code();
    if (is_failure_but_for_absence(error)) fail("write", *keep_old_as, error);
    return true;
  });
}

bool write_durably_if(const fs::path& path, ByteView content,
                      const std::function<bool(const fs::path&)>& make_way) {
  std::error_code ignored;
  if (fs::is_other(path, ignored)) {  // Renaming would replace the device or pipe itself.
    Descriptor(path, Access::kWriteExisting).write(content);
    return true;
  }
  const fs::path target = target_of(path);
  const fs::path temporary = temporary_name(target);
  Descriptor file = claim(temporary);
  file.name_in_messages(path);
  try {
    file.truncate(0);
    keep_access_rights(target, file);
    file.write(content);
    file.sync();
    if (!make_way(target)) {
      std::ignore = unlink_file(temporary);
      return false;
    }
    if (const auto error = rename_file(temporary, target)) fail("write", path, error);
  } catch (const MachineError&) {
    std::ignore = unlink_file(temporary);
    throw;
  }
  sync_folder_of(target);
  return true;
}

fs::path temporary_name(const fs::path& path) {
  return fs::path(path) += ".partial";
}

void try_writing(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_other(path, ignored)) return;
  const fs::path temporary = temporary_name(target_of(path));
  const Descriptor file = claim(temporary);
  std::ignore = unlink_file(temporary);
}

void remove_file(const fs::path& path) {
  for (const fs::path& name : {temporary_name(path), path}) {
    if (const auto error = unlink_file(name); is_failure_but_for_absence(error))
      fail("remove", name, error);
  }
}

void remove_all_durably(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t removed = fs::remove_all(path, error);
  if (error) fail("remove", path, error);
  if (removed > 0) sync_folder_of(path);
}

void remove_durably(const fs::path& path) {
  remove_file(path);
  sync_folder_of(path);
}

void move_durably(const fs::path& from, const fs::path& to) {
  if (const auto error = rename_file(from, to)) fail("move", from, error);
  sync_folder_of(to);
}

void make_folders(const fs::path& path) {
  std::error_code error;
  if (fs::create_directories(path, error)) sync_folder_of(fs::canonical(path));
  if (error) fail("create", path, error);
}

std::uint64_t free_bytes(const fs::path& folder) {
  std::error_code ignored;
  return fs::space(nearest_existing(folder), ignored).available;
}

bool can_write_in(const fs::path& folder) {
  std::error_code ignored;
  const fs::path existing = nearest_existing(folder);
  return fs::is_directory(existing, ignored) && may_make_files_in(existing);
}

void write_standard_output(ByteView content) {
  const Descriptor output = standard_output();
  output.write(content);
  try {
    output.sync();
  } catch (const MachineError&) {
    return;  // A terminal or a pipe has nothing to sync.
  }
}

}  // namespace residuum::platform
