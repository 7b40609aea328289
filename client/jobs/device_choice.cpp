#include "client/jobs/device_choice.hpp"

#include <algorithm>
#include <sstream>
#include <thread>
#include <tuple>

#include "client/runtime/log.hpp"
#include "client/simd/instruction_sets.hpp"
#include "core/base/errors.hpp"
#include "core/base/integer.hpp"
#include "core/platform/cpu.hpp"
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
  std::optional<Device> gpu = best_of(devices, true);
  if (!gpu) log("No GPU was found, so the CPU will compute. A GPU needs its maker's OpenCL driver");
  return gpu;
}

bool wants_kernels(const ComputeOptions& options) {
  return options.avoids_fp64 || options.is_portable ||
         (options.transform && options.transform != "fp64" && options.transform != "gmp");
}

}  // namespace

bool needs_no_opencl(const std::string& choice) {
  return choice == "host" || choice == "plain";
}

std::optional<Device> choose_device(const std::string& choice, const std::vector<Device>& devices) {
  if (needs_no_opencl(choice)) return std::nullopt;
  if (choice.empty()) return best_there_is(devices);
  if (choice == "gpu" || choice == "cpu") {
    if (auto device = best_of(devices, choice == "gpu")) return device;
    throw MachineError(fmt::format("no OpenCL {} device was found. {}; or use --device host",
                                   choice == "gpu" ? "GPU" : "CPU", kDriverAdvice));
  }
  const auto number = parse_decimal(choice);
  if (!number) {
    throw InputError(
        fmt::format("--device must be a number, gpu, cpu, host or plain, not \"{}\"", choice));
  }
  if (devices.empty())
    throw MachineError(fmt::format("no OpenCL driver was found. {}", kDriverAdvice));
  if (*number >= to_mpz(devices.size())) {
    throw InputError(fmt::format("--device {} is not among the {} that `residuum devices` lists",
                                 choice, devices.size()));
  }
  return devices[number->get_ui()];
}

std::vector<std::string> each_device_in(const std::string& choice) {
  std::vector<std::string> choices;
  if (choice == "all") {
    const std::vector<Device> devices = opencl::list_devices();
    choose_device("gpu", devices);  // It refuses if there is none.
    for (std::size_t i = 0; i < devices.size(); ++i) {
      // A second driver may offer the same GPU again.
      const auto of_vendor = std::ranges::find_if(devices, [&](const Device& other) {
        return other.is_gpu && other.vendor == devices[i].vendor;
      });
      if (devices[i].is_gpu && of_vendor->platform == devices[i].platform)
        choices.push_back(std::to_string(i));
    }
    return choices;
  }
  std::istringstream list(choice + ',');
  for (std::string part; std::getline(list, part, ',');) choices.push_back(part);
  if (choices.size() > 1 && std::ranges::count(choices, "") > 0)
    throw InputError("--device has an empty place in its list");
  return choices;
}

Device as_planned_for(Device device, const ComputeOptions& options) {
  if (options.avoids_fp64) device.has_fp64 = false;
  if (options.is_portable) device.has_coherent_groups = device.takes_ptx = false;
  return device;
}

void choose_cpu_code(const ComputeOptions& options, JobSettings& settings) {
  settings.is_plain = options.device == "plain";
  if (options.instruction_set) simd::use_instruction_set(*options.instruction_set);
}

JobSettings settings_for(const ComputeOptions& options) {
  if (options.avoids_fp64 && options.transform == "fp64")
    throw InputError("--no-fp64 rules out --transform fp64");
  JobSettings settings{nullptr,
                       platform::cache_folder(),
                       options.transform,
                       options.length,
                       options.threads.value_or(platform::physical_cores()),
                       options.memory_bytes,
                       options.disk_bytes,
                       options.runs_ll_once};
  // A compiler may take a gigabyte.
  settings.compile_threads = std::clamp(std::thread::hardware_concurrency() / 2, 1U, 6U);
  choose_cpu_code(options, settings);
  settings.cpu_throttle = options.throttle;
  if (needs_no_opencl(options.device)) return settings;  // Without so much as loading a driver.
  const std::vector<Device> devices = opencl::list_devices();
  const bool takes_opencl_cpu = options.device.empty() && wants_kernels(options) &&
                                !best_of(devices, true) && best_of(devices, false);
  if (auto device = choose_device(takes_opencl_cpu ? "cpu" : options.device, devices)) {
    settings.session = opencl::open_session(as_planned_for(*device, options), settings.cache_folder,
                                            options.throttle);
  }
  return settings;
}

}  // namespace residuum
