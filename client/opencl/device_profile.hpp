// What the planner and the kernels know of a device. Only device_profile.cpp knows the vendors.
#pragma once

#include <cstdint>
#include <string>

namespace residuum::opencl {

struct DeviceProfile {
  // Every driver reports these. A compute unit is what runs a whole group.
  bool is_gpu = false;
  bool has_fp64 = false;
  bool shares_host_memory = false;
  std::uint32_t compute_units = 0;
  std::uint32_t megahertz = 0;
  std::size_t max_group_size = 0;
  std::uint64_t local_bytes = 0;
  std::uint64_t global_bytes = 0;
  std::uint64_t max_buffer_bytes = 0;

  // A wrong guess at these costs only time.
  std::uint32_t wave_width = 32;    // Work-items that run in lockstep: a warp, or a wavefront.
  std::uint32_t fp64_slowness = 2;  // The rate of FP32 over that of FP64.
  std::uint32_t local_bytes_per_unit = 64 << 10;
  std::uint32_t registers_per_unit = 1 << 16;
  std::uint32_t registers_per_item = 128;  // Plans are made so that a work-item needs no more.

  // Whether the groups of one launch can see each other's writes, which OpenCL does not promise.
  bool has_coherent_groups = false;
  // Whether a kernel may take larger groups than the driver states for it.
  bool understates_group_sizes = false;
  bool takes_ptx = false;
  // Whether it is worth the memory of a second context to compile in the background.
  bool compiles_apart = false;
  std::string compiler_options;  // For the transforms.

  // They define the macros that kernels/common.cl lists.
  std::string options_for_transforms() const;

  // About how many groups of this size run at once.
  std::size_t groups_per_unit(std::uint32_t items) const {
    return registers_per_unit / registers_per_item / items;
  }
  std::size_t resident_groups(std::uint32_t items) const {
    return compute_units * groups_per_unit(items);
  }
};

void add_amd_traits(DeviceProfile& profile, const std::string& name, std::uint32_t wavefront);
void add_intel_traits(DeviceProfile& profile, const std::string& name);
// `capability` is 86 for compute capability 8.6.
void add_nvidia_traits(DeviceProfile& profile, unsigned capability, std::uint32_t warp_size,
                       const std::string& driver);

}  // namespace residuum::opencl
