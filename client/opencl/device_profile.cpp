#include "client/opencl/device_profile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace residuum::opencl {

std::string DeviceProfile::options_for_transforms() const {
  return takes_ptx ? fmt::format("{} -DHAS_PTX -DWARP_SIZE={}", compiler_options, wave_width)
                   : compiler_options;
}

void add_amd_traits(DeviceProfile& profile, const std::string& name, std::uint32_t wavefront) {
  // The Radeon VII, and the cards for data centres.
  constexpr std::array kStrong = {"gfx906", "gfx908", "gfx90a", "gfx94", "gfx95", "vega20"};
  const auto is_named = [&](const char* part) { return name.find(part) != std::string::npos; };
  profile.fp64_slowness = std::ranges::any_of(kStrong, is_named) ? 4 : 32;
  profile.wave_width = wavefront;
  // From RDNA on, whose wavefronts are of 32, the driver counts compute units in pairs.
  if (wavefront == 32) profile.compute_units *= 2;
  // Its compiler takes up to this many, and spills if it is held to fewer.
  profile.registers_per_item = 256;
  // A group may have all 64 KiB of its compute unit, which would then idle at every barrier.
  profile.local_bytes = std::min<std::uint64_t>(profile.local_bytes, 32 << 10);
}

void add_intel_traits(DeviceProfile& profile, const std::string& name) {
  profile.fp64_slowness = name.find("GPU Max") != std::string::npos ? 4 : 32;
  // The driver counts vector engines. The 16 of an Xe core run a group between them.
  profile.compute_units = std::max(profile.compute_units / 16, 1U);
  profile.registers_per_unit *= 2;
  if (name.find("Arc") == std::string::npos && name.find("Data Center") == std::string::npos)
    return;
  // Half as many threads then get twice the registers. With fewer, the transforms spill.
  profile.registers_per_item = 256;
  profile.compiler_options = "-cl-intel-256-GRF-per-thread";
}

void add_nvidia_traits(DeviceProfile& profile, unsigned capability, std::uint32_t warp_size,
                       const std::string& driver) {
  // From the P100 to the B200, the cards for data centres have a minor version of 0.
  const bool is_strong = capability % 10 == 0 && capability >= 60 && capability <= 100;
  profile.fp64_slowness = is_strong ? 2 : 32;
  profile.wave_width = warp_size;
  profile.understates_group_sizes = true;
  profile.compiler_options =
      fmt::format("-DREGISTER_LIMIT -cl-nv-maxrregcount={}", profile.registers_per_item);
  if (capability / 10 == 9 || capability / 10 == 10) profile.local_bytes_per_unit = 228 << 10;
  // A context launches nothing while it makes machine code. Each takes up to 0.5 GiB.
  profile.compiles_apart = profile.global_bytes >= std::uint64_t{3} << 30;
  // The inline PTX needs the memory model of compute capability 7, and PTX 7.4 for its cache hints.
  constexpr long kFirstDriver = 470;
  profile.has_coherent_groups = profile.takes_ptx =
      capability >= 70 && std::strtol(driver.c_str(), nullptr, 10) >= kFirstDriver;
}

}  // namespace residuum::opencl
