// What the files of this folder share.
#pragma once

#include <cerrno>
#include <system_error>

#include "core/platform/descriptor.hpp"

namespace residuum::platform {

inline std::error_code last_error() {
  return {errno, std::generic_category()};
}

inline std::error_code error_of(int result) {
  return result < 0 ? last_error() : std::error_code();
}

// BOINC's timer signal interrupts system calls ten times a second.
template <typename Call>
auto uninterrupted(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

inline int number_of(const Descriptor& file) {
  return static_cast<int>(file.native());
}

}  // namespace residuum::platform
