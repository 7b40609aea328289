// An open file, for the sources of this folder. Every failure throws a TemporaryError that names
// it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>
#include <utility>

#include "core/base/bytes.hpp"

namespace residuum::platform {

[[noreturn]] void fail(std::string_view action, const std::filesystem::path& path,
                       std::error_code error);

// Its volume, and its number there.
using FileId = std::pair<std::uint64_t, std::uint64_t>;

class Descriptor {
 public:
  // All but the first two make the file if need be.
  enum class Access { kRead, kWriteExisting, kWrite, kReadAndWrite, kAppend, kWriteNew };

  Descriptor(const std::filesystem::path& path, Access access);
  // Nothing if a file to be read is not there, or a new one is.
  static std::optional<Descriptor> open_any(const std::filesystem::path& path, Access access);
  // Takes over a descriptor or handle of the system's.
  static Descriptor of(std::intptr_t native, std::filesystem::path name) {
    return {native, std::move(name)};
  }
  Descriptor(Descriptor&& other) noexcept
      : native_(std::exchange(other.native_, -1)), name_(std::move(other.name_)) {}
  ~Descriptor();

  std::intptr_t native() const { return native_; }
  void name_in_messages(std::filesystem::path name) { name_ = std::move(name); }

  // From and at the descriptor's position.
  Bytes read(std::size_t at_most) const;
  void write(ByteView content) const;
  void seek(std::uint64_t offset) const;

  std::uint64_t size() const;
  void truncate(std::uint64_t size) const;
  void sync() const;

  FileId id() const;
  bool is_file_at(const std::filesystem::path& path) const;

  enum class Lock { kTaken, kHeldByAnother, kNotOffered };
  // Others can still read and write the file.
  Lock lock(bool waits) const;
  // A file system without locks must not stop the work.
  bool try_to_lock() const { return lock(false) != Lock::kHeldByAnother; }

 private:
  Descriptor(std::intptr_t native, std::filesystem::path name)
      : native_(native), name_(std::move(name)) {}

  // Each system has its own. The first gives -1 on failure, and the second 0 at the end.
  static std::intptr_t open(const std::filesystem::path& path, Access access,
                            std::error_code& error);
  std::size_t read_some(std::span<std::uint8_t> room) const;
  std::size_t write_some(ByteView content) const;

  std::intptr_t native_;
  std::filesystem::path name_;
};

}  // namespace residuum::platform
