#include "client/opencl/device_profile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace residuum::opencl {

void add_traits_by_name(DeviceProfile& profile, const std::string& name) {
  // The Radeon VII, and AMD's and Intel's cards for data centres.
  constexpr std::array kStrong = {"gfx906", "gfx908", "gfx90a", "gfx94", "gfx95", "GPU Max"};
  const auto is_named = [&](const char* part) { return name.find(part) != std::string::npos; };
  profile.fp64_slowness = std::ranges::any_of(kStrong, is_named) ? 4 : 32;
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
  // The inline PTX needs the memory model of compute capability 7, and PTX 7.4 for its cache hints.
  constexpr long kFirstDriver = 470;
  if (capability < 70 || std::strtol(driver.c_str(), nullptr, 10) < kFirstDriver) return;
  profile.has_coherent_groups = true;
  profile.compiler_options += fmt::format(" -DHAS_PTX -DWARP_SIZE={}", warp_size);
}

}  // namespace residuum::opencl
