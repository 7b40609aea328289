#include "client/opencl/device.hpp"

#include <fmt/core.h>

#include "client/opencl/api.hpp"
#include "core/platform/crash.hpp"
#include "core/platform/process.hpp"

namespace residuum::opencl {
namespace {

template <cl_int Property>
auto property(const cl::Device& device) {
  cl_int status = CL_SUCCESS;
  auto value = device.getInfo<Property>(&status);
  check(status, "asking a device what it is");
  return value;
}

void add_traits_of_other_gpu(Device& described, const cl::Device& device) {
  constexpr cl_uint kAmd = 0x1002;
  constexpr cl_uint kIntel = 0x8086;
  constexpr cl_device_info kAmdWavefrontWidth = 0x4043;
  const cl_uint vendor = property<CL_DEVICE_VENDOR_ID>(device);
  described.fp64_slowness = 32;
  if (vendor == kIntel) add_intel_traits(described, described.name);
  if (vendor != kAmd) return;
  cl_uint wavefront = 64;  // Mesa does not say, and groups of 64 suit either width.
  device.getInfo(kAmdWavefrontWidth, &wavefront);
  add_amd_traits(described, described.name, wavefront);
}

}  // namespace

std::string Device::details() const {
  return fmt::format("{} units, {} MiB, {}; {}, driver {}", compute_units, global_bytes >> 20,
                     has_fp64 ? "FP64" : "no FP64", platform, driver);
}

Device describe_device(void* id) {
  const cl::Device device(static_cast<cl_device_id>(id), true);
  const std::string extensions = property<CL_DEVICE_EXTENSIONS>(device);
  const auto has = [&](std::string_view name) {
    return extensions.find(name) != std::string::npos;
  };
  Device described;
  described.id = id;
  described.name = property<CL_DEVICE_NAME>(device);
  described.vendor = property<CL_DEVICE_VENDOR>(device);
  described.platform =
      cl::Platform(property<CL_DEVICE_PLATFORM>(device)).getInfo<CL_PLATFORM_NAME>();
  described.driver = property<CL_DRIVER_VERSION>(device);
  described.is_gpu = (property<CL_DEVICE_TYPE>(device) & CL_DEVICE_TYPE_GPU) != 0;
  described.has_fp64 = has("cl_khr_fp64");
  described.shares_host_memory = property<CL_DEVICE_HOST_UNIFIED_MEMORY>(device) != CL_FALSE;
  described.compute_units = property<CL_DEVICE_MAX_COMPUTE_UNITS>(device);
  described.megahertz = property<CL_DEVICE_MAX_CLOCK_FREQUENCY>(device);
  described.max_group_size = property<CL_DEVICE_MAX_WORK_GROUP_SIZE>(device);
  described.local_bytes = property<CL_DEVICE_LOCAL_MEM_SIZE>(device);
  described.global_bytes = property<CL_DEVICE_GLOBAL_MEM_SIZE>(device);
  described.max_buffer_bytes = property<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(device);
  if (has("cl_nv_device_attribute_query")) {
    const unsigned capability = 10 * property<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>(device) +
                                property<CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV>(device);
    add_nvidia_traits(described, capability, property<CL_DEVICE_WARP_SIZE_NV>(device),
                      described.driver);
  } else if (described.is_gpu) {
    add_traits_of_other_gpu(described, device);
  }
  return described;
}

bool load_opencl() {
  if (!platform::load_opencl_loader()) return false;
  platform::explain_crashes(
      "residuum: crashed. If no work had begun, an OpenCL driver crashed while the devices were "
      "listed: update it or remove it, or use --device host");
  return true;
}

std::vector<Device> list_devices() {
  if (!load_opencl()) return {};
  // A platform that cannot list its devices, such as a driver whose card was removed, has none.
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::vector<Device> all;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU, &devices);
    for (const cl::Device& device : devices) all.push_back(describe_device(device()));
  }
  return all;
}

}  // namespace residuum::opencl
