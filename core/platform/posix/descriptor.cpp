#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "calls.hpp"

namespace residuum::platform {
namespace {

struct stat status_of(const Descriptor& file, const std::filesystem::path& name) {
  struct stat status {};
  if (::fstat(number_of(file), &status) != 0) fail("read", name, last_error());
  return status;
}

}  // namespace

std::intptr_t Descriptor::open(const std::filesystem::path& path, Access access,
                               std::error_code& error) {
  constexpr std::array kFlags = {O_RDONLY,
                                 O_WRONLY,
                                 O_WRONLY | O_CREAT,
                                 O_RDWR | O_CREAT,
                                 O_WRONLY | O_APPEND | O_CREAT,
                                 O_WRONLY | O_CREAT | O_EXCL};
  const int flags = kFlags.at(static_cast<std::size_t>(access)) | O_CLOEXEC;
  const int number = uninterrupted([&] { return ::open(path.c_str(), flags, 0666); });
  error = error_of(number);
  return number;
}

Descriptor::~Descriptor() {
  if (native_ >= 0) ::close(number_of(*this));
}

std::size_t Descriptor::read_some(std::span<std::uint8_t> room) const {
  const auto count =
      uninterrupted([&] { return ::read(number_of(*this), room.data(), room.size()); });
  if (count < 0) fail("read", name_, last_error());
  return static_cast<std::size_t>(count);
}

std::size_t Descriptor::write_some(ByteView content) const {
  const auto count =
      uninterrupted([&] { return ::write(number_of(*this), content.data(), content.size()); });
  if (count < 0) fail("write", name_, last_error());
  return static_cast<std::size_t>(count);
}

void Descriptor::seek(std::uint64_t offset) const {
  if (::lseek(number_of(*this), static_cast<off_t>(offset), SEEK_SET) < 0)
    fail("read", name_, last_error());
}

std::uint64_t Descriptor::size() const {
  return static_cast<std::uint64_t>(status_of(*this, name_).st_size);
}

void Descriptor::truncate(std::uint64_t size) const {
  if (::ftruncate(number_of(*this), static_cast<off_t>(size)) != 0)
    fail("write", name_, last_error());
}

void Descriptor::sync() const {
#ifdef F_FULLFSYNC
  // On macOS, fsync leaves the data in the drive's cache.
  if (::fcntl(number_of(*this), F_FULLFSYNC) == 0) return;
#endif
  // EINVAL: the file system has no way to sync this, as some have none for folders.
  if (uninterrupted([&] { return ::fsync(number_of(*this)); }) != 0 && errno != EINVAL)
    fail("write", name_, last_error());
}

FileId Descriptor::id() const {
  const struct stat status = status_of(*this, name_);
  return {status.st_dev, status.st_ino};
}

Descriptor::Lock Descriptor::lock(bool waits) const {
  const int operation = LOCK_EX | (waits ? 0 : LOCK_NB);
  if (uninterrupted([&] { return ::flock(number_of(*this), operation); }) == 0) return Lock::kTaken;
  return errno == EWOULDBLOCK ? Lock::kHeldByAnother : Lock::kNotOffered;
}

}  // namespace residuum::platform
