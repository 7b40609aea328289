#include "core/platform/files.hpp"

#include <cstdlib>

#include "calls.hpp"
#include "core/base/errors.hpp"
#include "core/platform/system_files.hpp"

namespace residuum::platform {
namespace {

std::filesystem::path user_folder(const char* name) {
  const wchar_t* local = _wgetenv(L"LOCALAPPDATA");
  return std::filesystem::path(local != nullptr ? local : L".") / "Residuum" / name;
}

// Also a folder.
Descriptor open_existing(const std::filesystem::path& path, DWORD rights) {
  return descriptor_of(CreateFileW(path.c_str(), rights, kShareAll, nullptr, OPEN_EXISTING,
                                   FILE_FLAG_BACKUP_SEMANTICS, nullptr),
                       path);
}

bool is_open(const Descriptor& file) {
  return handle_of(file) != INVALID_HANDLE_VALUE;
}

// Pipes, consoles and some redirected streams have none.
std::optional<FileId> id_if_plain(const Descriptor& file) try {
  if (!is_open(file) || GetFileType(handle_of(file)) != FILE_TYPE_DISK) return std::nullopt;
  return file.id();
} catch (const MachineError&) {
  return std::nullopt;
}

}  // namespace

bool is_lack_of_space(std::error_code error) {
  constexpr int kDiskQuotaExceeded = 1295;  // MinGW's headers lack it.
  return error == std::errc::no_space_on_device ||
         (error.category() == std::system_category() &&
          (error.value() == ERROR_HANDLE_DISK_FULL || error.value() == kDiskQuotaExceeded));
}

std::optional<FileId> id_of(const std::filesystem::path& path) {
  return id_if_plain(open_existing(path, FILE_READ_ATTRIBUTES));
}

std::error_code rename_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  return once_free([&] {
    return MoveFileExW(from.c_str(), to.c_str(),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
  });
}

std::error_code unlink_file(const std::filesystem::path& path) {
  return once_free([&] { return DeleteFileW(path.c_str()); });
}

// A name cannot always be deleted while its file is open under another, so callers do without.
std::error_code link_file(const std::filesystem::path& /*path*/,
                          const std::filesystem::path& /*new_name*/) {
  return std::make_error_code(std::errc::not_supported);
}

// Not every file system offers this, and a rename has been written through already.
void sync_folder_of(const std::filesystem::path& path) {
  const Descriptor folder =
      open_existing(std::filesystem::absolute(path).parent_path(), GENERIC_WRITE);
  if (is_open(folder)) FlushFileBuffers(handle_of(folder));
}

// A file has the rights that its folder hands down.
void keep_access_rights(const std::filesystem::path& /*old_path*/, const Descriptor& /*new_file*/) {
}

bool may_make_files_in(const std::filesystem::path& existing_folder) {
  return is_open(open_existing(existing_folder, FILE_ADD_FILE));
}

Descriptor standard_output() {
  HANDLE copy = INVALID_HANDLE_VALUE;
  DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_OUTPUT_HANDLE), GetCurrentProcess(), &copy,
                  0, FALSE, DUPLICATE_SAME_ACCESS);
  return descriptor_of(copy, "standard output");
}

bool is_standard_output(const std::filesystem::path& path) {
  const auto output = id_if_plain(standard_output());
  return output && output == id_of(path);
}

std::filesystem::path path_in_code_page(const std::string& text) {
  std::wstring wide(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  wide.resize(static_cast<std::size_t>(
      MultiByteToWideChar(CP_ACP, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::filesystem::path cache_folder() {
  return user_folder("cache");
}

std::filesystem::path state_folder() {
  return user_folder("state");
}

}  // namespace residuum::platform
