// The OpenCL devices of this machine. This header spares its users the OpenCL bindings.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "client/opencl/device_profile.hpp"
#include "client/runtime/throttle.hpp"

namespace residuum::opencl {

struct Device : DeviceProfile {
  void* id = nullptr;  // The cl_device_id.
  std::string name;
  std::string vendor;
  std::string platform;
  std::string driver;

  std::string details() const;
  // What is cached for one identity does not hold for another.
  std::string identity() const { return platform + "\n" + name + "\n" + driver; }
};

// Before the first call of OpenCL. False if this machine has none.
bool load_opencl();

// In the order of their platforms. Empty if there is no driver.
std::vector<Device> list_devices();
Device describe_device(void* id);

class Session;

std::shared_ptr<Session> open_session(const Device& device,
                                      const std::filesystem::path& cache_folder, Throttle throttle);

}  // namespace residuum::opencl
