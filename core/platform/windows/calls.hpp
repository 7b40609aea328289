// What the files of this folder share.
#pragma once

#include <windows.h>

#include <bit>
#include <system_error>
#include <thread>

#include "core/platform/clock.hpp"
#include "core/platform/descriptor.hpp"

namespace residuum::platform {

inline constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

inline std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

inline HANDLE handle_of(const Descriptor& file) {
  return std::bit_cast<HANDLE>(file.native());
}

inline Descriptor descriptor_of(HANDLE handle, const std::filesystem::path& name) {
  return Descriptor::of(reinterpret_cast<std::intptr_t>(handle), name);
}

// Virus scanners and indexers open each new file for a moment, and keep others out meanwhile. The
// call returns whether it succeeded.
template <typename Call>
std::error_code once_free(Call call, double max_seconds = 15) {
  for (const Stopwatch clock; !call(); std::this_thread::sleep_for(Seconds(0.01))) {
    const std::error_code error = last_error();
    // Access is denied for good too, so that gets little time.
    const bool is_held = error.value() == ERROR_SHARING_VIOLATION ||
                         (error.value() == ERROR_ACCESS_DENIED && clock.seconds() < 1) ||
                         error.value() == ERROR_LOCK_VIOLATION;
    if (!is_held || clock.seconds() > max_seconds) return error;
  }
  return {};
}

}  // namespace residuum::platform
