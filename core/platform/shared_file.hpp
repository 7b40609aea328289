// A file that others append to, watch and link to, and that must therefore be changed in place.
// Every failure throws a MachineError that names the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "core/base/bytes.hpp"

namespace residuum::platform {

class SharedAccess;

class SharedFile {
 public:
  // Makes it if need be.
  explicit SharedFile(std::filesystem::path path);
  SharedFile(SharedFile&&) noexcept;
  ~SharedFile();

  // An editor may have put a new file in its place.
  bool is_still_at_its_path() const;
  // Against other copies of this program, under whatever name they know the file.
  bool try_to_lock() const;

  std::uint64_t size() const;
  Bytes read(std::uint64_t offset, std::size_t at_most = SIZE_MAX) const;

  // Both are durable on return. An append that fails is taken back, if nothing has followed it.
  void append(ByteView content) const;
  void overwrite(std::uint64_t offset, ByteView content) const;

  // While it lives and is granted, whoever opens the file has to wait, or on Windows is refused.
  class Exclusion {
   public:
    // Waits a little for others to close the file.
    explicit Exclusion(const SharedFile& file);
    Exclusion(const Exclusion&) = delete;
    Exclusion& operator=(const Exclusion&) = delete;
    ~Exclusion();

    // Never for another user's file, nor on most network file systems.
    bool is_granted() const { return is_granted_; }
    // Only if it is granted and the file still has the old size, or an append could be cut off.
    void truncate(std::uint64_t old_size, std::uint64_t new_size) const;

   private:
    const SharedFile& file_;
    bool is_granted_;
  };

 private:
  std::filesystem::path path_;
  std::unique_ptr<SharedAccess> access_;
};

// After waiting a little for the writer to close it. False where the system cannot tell.
bool is_being_written(const std::filesystem::path& path);

}  // namespace residuum::platform
