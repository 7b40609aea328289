#include "core/platform/stamp.hpp"

#include <sys/stat.h>

#include <cerrno>

#include "core/platform/descriptor.hpp"

namespace residuum::platform {

std::optional<Stamp> stamp_of(const std::filesystem::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) {
    if (errno == ENOENT) return std::nullopt;
    fail("read", path, {errno, std::generic_category()});
  }
  constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15;
  std::uint64_t value = status.st_ino;
  for (const std::int64_t part : {status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec})
    value = value * kMixer + static_cast<std::uint64_t>(part);
  return Stamp{value, status.st_mtim.tv_sec};
}

}  // namespace residuum::platform
