// Whether a file has changed, without reading it. For the server, and so for Linux.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace residuum::platform {

struct Stamp {
  std::uint64_t value = 0;  // Any write changes it, even if the file's date is then set back.
  std::int64_t written_at = 0;
};

// Nothing if there is no such file. Throws MachineError.
std::optional<Stamp> stamp_of(const std::filesystem::path& path);

}  // namespace residuum::platform
