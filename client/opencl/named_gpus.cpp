#include "client/opencl/named_gpus.hpp"

namespace residuum::opencl {
namespace {

struct Card {
  const char* name;
  std::uint32_t compute_units;
  std::uint32_t megahertz;
  std::uint64_t gibibytes;
};

Device gpu_of(const Card& card, std::size_t max_group_size, std::uint64_t local_kibibytes) {
  Device gpu;
  gpu.name = card.name;
  gpu.is_gpu = gpu.has_fp64 = true;
  gpu.compute_units = card.compute_units;
  gpu.megahertz = card.megahertz;
  gpu.max_group_size = max_group_size;
  gpu.local_bytes = local_kibibytes << 10;
  gpu.global_bytes = card.gibibytes << 30;
  gpu.max_buffer_bytes = gpu.global_bytes / 4;
  return gpu;
}

Device radeon(const Card& card, std::uint32_t wavefront) {
  Device gpu = gpu_of(card, 256, 64);
  add_amd_traits(gpu, card.name, wavefront);
  return gpu;
}

Device arc(const Card& card) {
  Device gpu = gpu_of(card, 1024, 64);
  gpu.has_fp64 = false;
  add_intel_traits(gpu, "Arc");
  return gpu;
}

Device nvidia(const Card& card, unsigned capability) {
  Device gpu = gpu_of(card, 1024, 48);
  add_nvidia_traits(gpu, capability, 32, "580");
  return gpu;
}

}  // namespace

const std::vector<Device>& named_gpus() {
  static const std::vector<Device> all = {radeon({"gfx906", 60, 1750, 16}, 64),   // Radeon VII
                                          radeon({"gfx1030", 36, 2250, 16}, 32),  // RX 6800 XT
                                          radeon({"gfx1100", 48, 2500, 24}, 32),  // RX 7900 XTX
                                          arc({"arc", 512, 2400, 16}),            // Arc A770
                                          nvidia({"sm_86", 68, 1710, 10}, 86),  // GeForce RTX 3080
                                          nvidia({"sm_90", 132, 1980, 80}, 90)};  // H100
  return all;
}

}  // namespace residuum::opencl
