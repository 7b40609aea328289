#include "core/platform/descriptor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/platform/system_files.hpp"

namespace residuum::platform {

void fail(std::string_view action, const std::filesystem::path& path, std::error_code error) {
  throw TemporaryError(
      fmt::format("cannot {} {}: {}{}", action, path.string(), error.message(),
                  is_lack_of_space(error)
                      ? ". Free some disk space, then start again: the last checkpoint is intact"
                      : ""));
}

Descriptor::Descriptor(const std::filesystem::path& path, Access access) : name_(path) {
  std::error_code error;
  native_ = open(path, access, error);
  if (error) fail(access == Access::kRead ? "read" : "write", path, error);
}

std::optional<Descriptor> Descriptor::open_any(const std::filesystem::path& path, Access access) {
  std::error_code error;
  const std::intptr_t native = open(path, access, error);
  if (!error) return of(native, path);
  const bool reads = access == Access::kRead;
  if (error == (reads ? std::errc::no_such_file_or_directory : std::errc::file_exists))
    return std::nullopt;
  fail(reads ? "read" : "write", path, error);
}

Bytes Descriptor::read(std::size_t at_most) const {
  constexpr std::size_t kChunk = 1 << 20;
  Bytes content;
  for (std::size_t count = 1; count > 0 && content.size() < at_most;) {
    const std::size_t before = content.size();
    content.resize(before + std::min(kChunk, at_most - before));
    count = read_some(std::span(content).subspan(before));
    content.resize(before + count);
  }
  return content;
}

void Descriptor::write(ByteView content) const {
  while (!content.empty()) {
    const std::size_t written = write_some(content);
    if (written == 0) fail("write", name_, std::make_error_code(std::errc::no_space_on_device));
    content = content.subspan(written);
  }
}

bool Descriptor::is_file_at(const std::filesystem::path& path) const {
  return id_of(path) == id();
}

}  // namespace residuum::platform
