#include "client/commands/devices.hpp"

#include <fmt/core.h>

#include "client/jobs/device_choice.hpp"

namespace residuum {

void print_devices() {
  const std::vector<opencl::Device> devices = opencl::list_devices();
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const opencl::Device& device = devices[i];
    fmt::print("{:<5} {}  {}\n           {}\n", i, device.is_gpu ? "gpu" : "cpu", device.name,
               device.details());
  }
  fmt::print("host       the plain C++ and GMP reference\n");
  if (devices.empty()) fmt::print("\nNo OpenCL driver was found. {}.\n", kDriverAdvice);
}

}  // namespace residuum
