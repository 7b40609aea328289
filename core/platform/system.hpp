// The operating system that this program was built for.
#pragma once

namespace residuum::platform {

enum class System { kLinux, kWindows, kMacOs };

#ifdef _WIN32
inline constexpr System kSystem = System::kWindows;
#elif defined(__APPLE__)
inline constexpr System kSystem = System::kMacOs;
#else
inline constexpr System kSystem = System::kLinux;
#endif

}  // namespace residuum::platform
