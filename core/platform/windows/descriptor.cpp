#include <algorithm>
#include <array>

#include "calls.hpp"

namespace residuum::platform {
namespace {

DWORD size_of_one_call(std::size_t bytes) {
  return static_cast<DWORD>(std::min<std::size_t>(bytes, 1 << 24));
}

BY_HANDLE_FILE_INFORMATION information_on(const Descriptor& file,
                                          const std::filesystem::path& name) {
  BY_HANDLE_FILE_INFORMATION information{};
  if (GetFileInformationByHandle(handle_of(file), &information) == 0)
    fail("read", name, last_error());
  return information;
}

std::uint64_t joined(DWORD high, DWORD low) {
  return std::uint64_t{high} << 32 | low;
}

}  // namespace

std::intptr_t Descriptor::open(const std::filesystem::path& path, Access access,
                               std::error_code& error) {
  constexpr std::array<std::pair<DWORD, DWORD>, 6> kModes = {
      {{GENERIC_READ, OPEN_EXISTING},
       {GENERIC_WRITE, OPEN_EXISTING},
       {GENERIC_WRITE | FILE_READ_ATTRIBUTES, OPEN_ALWAYS},
       {GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS},
       {FILE_GENERIC_WRITE & ~DWORD{FILE_WRITE_DATA}, OPEN_ALWAYS},
       {GENERIC_WRITE, CREATE_NEW}}};
  const auto& mode = kModes.at(static_cast<std::size_t>(access));
  HANDLE handle = INVALID_HANDLE_VALUE;
  error = once_free([&] {
    handle = CreateFileW(path.c_str(), mode.first, kShareAll, nullptr, mode.second, 0, nullptr);
    return handle != INVALID_HANDLE_VALUE;
  });
  return reinterpret_cast<std::intptr_t>(handle);
}

Descriptor::~Descriptor() {
  if (handle_of(*this) != INVALID_HANDLE_VALUE) CloseHandle(handle_of(*this));
}

std::size_t Descriptor::read_some(std::span<std::uint8_t> room) const {
  DWORD count = 0;
  const std::error_code error = once_free([&] {
    return ReadFile(handle_of(*this), room.data(), size_of_one_call(room.size()), &count, nullptr);
  });
  if (error && error.value() != ERROR_BROKEN_PIPE) fail("read", name_, error);
  return count;
}

std::size_t Descriptor::write_some(ByteView content) const {
  DWORD count = 0;
  const DWORD size = size_of_one_call(content.size());
  if (WriteFile(handle_of(*this), content.data(), size, &count, nullptr) == 0)
    fail("write", name_, last_error());
  return count;
}

void Descriptor::seek(std::uint64_t offset) const {
  const LARGE_INTEGER place{.QuadPart = static_cast<LONGLONG>(offset)};
  if (SetFilePointerEx(handle_of(*this), place, nullptr, FILE_BEGIN) == 0)
    fail("read", name_, last_error());
}

std::uint64_t Descriptor::size() const {
  const BY_HANDLE_FILE_INFORMATION information = information_on(*this, name_);
  return joined(information.nFileSizeHigh, information.nFileSizeLow);
}

void Descriptor::truncate(std::uint64_t size) const {
  FILE_END_OF_FILE_INFO end{{.QuadPart = static_cast<LONGLONG>(size)}};
  if (SetFileInformationByHandle(handle_of(*this), FileEndOfFileInfo, &end, sizeof end) == 0)
    fail("write", name_, last_error());
}

void Descriptor::sync() const {
  // On a pipe it would wait for the reader.
  if (GetFileType(handle_of(*this)) == FILE_TYPE_DISK && FlushFileBuffers(handle_of(*this)) == 0)
    fail("write", name_, last_error());
}

FileId Descriptor::id() const {
  const BY_HANDLE_FILE_INFORMATION information = information_on(*this, name_);
  return {information.dwVolumeSerialNumber,
          joined(information.nFileIndexHigh, information.nFileIndexLow)};
}

// A lock keeps others from the bytes that it covers, so it covers one far beyond the end.
Descriptor::Lock Descriptor::lock(bool waits) const {
  OVERLAPPED place{};
  place.OffsetHigh = 1U << 30;
  const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (waits ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
  if (LockFileEx(handle_of(*this), flags, 0, 1, 0, &place) != 0) return Lock::kTaken;
  return GetLastError() == ERROR_LOCK_VIOLATION ? Lock::kHeldByAnother : Lock::kNotOffered;
}

}  // namespace residuum::platform
