#include "client/commands/devices.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/jobs/device_choice.hpp"
#include "client/simd/instruction_sets.hpp"
#include "core/platform/cpu.hpp"

namespace residuum {

void print_devices() {
  const std::vector<opencl::Device> devices = opencl::list_devices();
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const opencl::Device& device = devices[i];
    fmt::print("{:<5} {}  {}\n           {}\n", i, device.is_gpu ? "gpu" : "cpu", device.name,
               device.details());
  }
  fmt::print("host       the CPU without OpenCL\n           {} cores, {}\n",
             platform::physical_cores(), fmt::join(simd::instruction_sets(), ", "));
  fmt::print("plain      the slow reference: GMP, and one step at a time\n");
  if (devices.empty()) fmt::print("\nNo OpenCL driver was found. {}.\n", kDriverAdvice);
}

}  // namespace residuum
