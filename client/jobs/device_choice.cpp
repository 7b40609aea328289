#include "client/jobs/device_choice.hpp"

#include <algorithm>
#include <thread>
#include <tuple>

#include "client/runtime/log.hpp"
#include "core/base/errors.hpp"
#include "core/base/integer.hpp"
#include "core/platform/files.hpp"

namespace residuum {
namespace {

using opencl::Device;

std::optional<Device> best_of(std::vector<Device> devices, bool gpu) {
  std::erase_if(devices, [&](const Device& device) { return device.is_gpu != gpu; });
  if (devices.empty()) return std::nullopt;
  // A card beats integrated graphics, whose many small units would win on the count alone.
  return std::ranges::max(devices, {}, [&](const Device& device) {
    return std::tuple(!device.shares_host_memory,
                      std::uint64_t{device.compute_units} * device.megahertz);
  });
}

std::optional<Device> best_there_is(const std::vector<Device>& devices) {
  for (const bool gpu : {true, false}) {
    if (auto device = best_of(devices, gpu)) return device;
  }
  log("No OpenCL driver was found, so this will be slow. {}", kDriverAdvice);
  return std::nullopt;
}

}  // namespace

std::optional<Device> choose_device(const std::string& choice, const std::vector<Device>& devices) {
  if (choice == "host") return std::nullopt;
  if (choice.empty()) return best_there_is(devices);
  if (choice == "gpu" || choice == "cpu") {
    if (auto device = best_of(devices, choice == "gpu")) return device;
    throw MachineError(fmt::format("no OpenCL {} device was found. {}; or use --device host",
                                   choice == "gpu" ? "GPU" : "CPU", kDriverAdvice));
  }
  const auto number = parse_decimal(choice);
  if (!number) {
    throw InputError(
        fmt::format("--device must be a number, gpu, cpu or host, not \"{}\"", choice));
  }
  if (devices.empty())
    throw MachineError(fmt::format("no OpenCL driver was found. {}", kDriverAdvice));
  if (*number >= to_mpz(devices.size())) {
    throw InputError(fmt::format("--device {} is not among the {} that `residuum devices` lists",
                                 choice, devices.size()));
  }
  return devices[number->get_ui()];
}

Device as_planned_for(Device device, const ComputeOptions& options) {
  if (options.avoids_fp64) device.has_fp64 = false;
  if (options.is_portable) device.has_coherent_groups = device.takes_ptx = false;
  return device;
}

JobSettings settings_for(const ComputeOptions& options) {
  if (options.avoids_fp64 && options.transform == "fp64")
    throw InputError("--no-fp64 rules out --transform fp64");
  JobSettings settings{nullptr,
                       platform::cache_folder(),
                       options.transform,
                       options.length,
                       options.threads.value_or(1),
                       options.memory_bytes,
                       options.disk_bytes,
                       options.runs_ll_once};
  // A compiler may take a gigabyte.
  settings.compile_threads = std::clamp(std::thread::hardware_concurrency() / 2, 1U, 6U);
  if (options.device == "host") return settings;  // Without so much as loading a driver.
  if (auto device = choose_device(options.device, opencl::list_devices())) {
    settings.session = opencl::open_session(as_planned_for(*device, options), settings.cache_folder,
                                            options.throttle);
  }
  return settings;
}

}  // namespace residuum
