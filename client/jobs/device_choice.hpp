// Turns --device into a device.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/jobs/settings.hpp"

namespace residuum {

inline constexpr std::string_view kDriverAdvice =
    "Install your GPU maker's OpenCL driver, or PoCL (pocl-opencl-icd) for the CPU";

struct ComputeOptions {
  std::string device;  // A number, "gpu", "cpu", "host", "plain", or empty for the best.
  std::optional<std::string> transform;
  std::optional<std::size_t> length;
  std::optional<unsigned> threads;
  std::optional<std::uint64_t> memory_bytes;
  std::optional<std::uint64_t> disk_bytes;
  bool runs_ll_once = false;
  bool avoids_fp64 = false;
  bool is_portable = false;
  Throttle throttle;
  std::optional<std::string> instruction_set;
};

bool needs_no_opencl(const std::string& choice);

// Empty where the CPU is to compute without OpenCL.
std::optional<opencl::Device> choose_device(const std::string& choice,
                                            const std::vector<opencl::Device>& devices);

// Of `all`, which is every GPU, or of a list such as 0,2. Any other choice stands for itself.
std::vector<std::string> each_device_in(const std::string& choice);

// Less what the options rule out.
opencl::Device as_planned_for(opencl::Device device, const ComputeOptions& options);

// The plain reference, or the vector instructions. Throws InputError.
void choose_cpu_code(const ComputeOptions& options, JobSettings& settings);

// With the user's own cache.
JobSettings settings_for(const ComputeOptions& options);

}  // namespace residuum
