// The BOINC platforms that the worker is built for.
#pragma once

#include <array>

namespace residuum::server {

struct Platform {
  const char* name;
  const char* title;
  // BOINC tests a plan class's glibc version on every host, so Windows needs classes of its own.
  const char* class_prefix;
  // A stock feeder holds under 100 app versions, and each platform with GPUs has 28.
  bool has_gpu_versions;
};

inline constexpr std::array<Platform, 3> kPlatforms = {
    {{"x86_64-pc-linux-gnu", "Linux on x86-64", "residuum_", true},
     {"windows_x86_64", "Windows", "residuum_windows_", true},
     {"aarch64-unknown-linux-gnu", "Linux on Arm", "residuum_", false}}};

#ifdef __aarch64__
inline constexpr const Platform* kOwnPlatform = &kPlatforms.back();
#else
inline constexpr const Platform* kOwnPlatform = &kPlatforms.front();
#endif

}  // namespace residuum::server
