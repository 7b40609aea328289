// Builds programs for one device, through a cache of binaries.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "client/opencl/api.hpp"
#include "client/opencl/device.hpp"
#include "client/opencl/program_source.hpp"
#include "client/runtime/cache.hpp"

namespace residuum::opencl {

class CompileError : public MachineError {
 public:
  using MachineError::MachineError;
};

// Changes with the source, the options, the device and the driver.
std::string binary_name(const ProgramSource& source, const Device& device);

class Compiler {
 public:
  Compiler(cl::Context context, Device device, Cache cache)
      : context_(std::move(context)), device_(std::move(device)), cache_(std::move(cache)) {}

  // From any thread. A program is kept, since even a cached binary can take seconds to load.
  cl::Program build(ProgramSource source);

 private:
  struct Entry {
    std::mutex mutex;  // Held while it is built.
    cl::Program program;
  };

  Entry& entry_for(const std::string& name);
  cl::Program load_or_compile(const ProgramSource& source, const std::string& name) const;

  cl::Context context_;
  Device device_;
  Cache cache_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace residuum::opencl
