// Files that survive a power cut. Every failure throws a MachineError that names the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "core/base/bytes.hpp"

namespace residuum::platform {

Bytes read_file(const std::filesystem::path& path, std::size_t at_most = SIZE_MAX);
// Nothing if there is no such file.
std::optional<Bytes> read_any_file(const std::filesystem::path& path,
                                   std::size_t at_most = SIZE_MAX);

// Writes under a temporary name, syncs, renames and syncs the folder: at every moment `path` is
// the whole old file or the whole new one. The old one moves to `keep_old_as` if that is given.
// Processes that write the same path take turns.
void write_durably(const std::filesystem::path& path, ByteView content,
                   const std::optional<std::filesystem::path>& keep_old_as = std::nullopt);

// As write_durably(), but `make_way` has the last word, while other writers wait. It gets the path
// with any link resolved, and may move away what is there. Returns what it returned.
bool write_durably_if(const std::filesystem::path& path, ByteView content,
                      const std::function<bool(const std::filesystem::path&)>& make_way);

std::filesystem::path temporary_name(const std::filesystem::path& path);

// Fails if write_durably() could not even begin. Leaves nothing behind.
void try_writing(const std::filesystem::path& path);

// Removes the file, if any, with whatever an interrupted write of it left behind.
void remove_file(const std::filesystem::path& path);

// These also sync the folder. The first takes a folder with all that is in it.
void remove_all_durably(const std::filesystem::path& path);
void remove_durably(const std::filesystem::path& path);
void move_durably(const std::filesystem::path& from, const std::filesystem::path& to);

// Empty, and for its owner alone. Does nothing if the file is there, or cannot be made.
void try_to_make_private_file(const std::filesystem::path& path);

// From the text of a program that knows nothing of UTF-8 on Windows, as BOINC's client.
std::filesystem::path path_in_code_page(const std::string& text);

void make_folders(const std::filesystem::path& path);

// On the disk where the folder is, or would be. The most there can be, if that is unknown.
std::uint64_t free_bytes(const std::filesystem::path& folder);

// Whether files could be made in the folder, after making it if need be. Changes nothing.
bool can_write_in(const std::filesystem::path& folder);

// Whether it is the plain file or the pipe that standard output goes to, as /dev/stdout may be.
bool is_standard_output(const std::filesystem::path& path);
void write_standard_output(ByteView content);

// The user's own folders for this program.
std::filesystem::path cache_folder();
std::filesystem::path state_folder();

}  // namespace residuum::platform
