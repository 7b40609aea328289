#include "client/opencl/program.hpp"

#include "core/base/digest.hpp"

namespace residuum::opencl {
namespace {

std::optional<cl::Program> from_binary(Bytes binary, const cl::Context& context,
                                       const cl::Device& device, const std::string& options) {
  cl_int status = CL_SUCCESS;
  cl::Program program(context, {device}, {std::move(binary)}, nullptr, &status);
  if (status != CL_SUCCESS || program.build(device, options.c_str()) != CL_SUCCESS) {
    return std::nullopt;
  }
  return program;
}

cl::Program compile(const ProgramSource& source, const cl::Context& context,
                    const cl::Device& device) {
  cl_int status = CL_SUCCESS;
  cl::Program program(context, source.text(), false, &status);
  check(status, "loading kernels");
  status = program.build(device, source.options().c_str());
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    throw CompileError(fmt::format(
        "the OpenCL driver could not compile the kernels. Check for a full disk, then update the "
        "driver. It said:\n{:.4000}",
        program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device)));
  }
  check(status, "compiling kernels");
  return program;
}

}  // namespace

std::string binary_name(const ProgramSource& source, const Device& device) {
  return fmt::format("kernels-{}.bin", fingerprint(fmt::format("{}\n{}\n{}", device.identity(),
                                                               source.options(), source.text())));
}

cl::Program Compiler::build(ProgramSource source) {
  // Mesa leaves LLVM's optimiser off, and its own loses writes to a struct that is passed by value.
  if (device_.platform == "rusticl") source.add_option("-O2 -DIS_MESA");
  const std::string name = binary_name(source, device_);
  Entry& entry = entry_for(name);
  const std::scoped_lock lock(entry.mutex);
  if (entry.program() == nullptr) entry.program = load_or_compile(source, name);
  return entry.program;
}

Compiler::Entry& Compiler::entry_for(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  return entries_[name];
}

cl::Program Compiler::load_or_compile(const ProgramSource& source, const std::string& name) const {
  const cl::Device handle(static_cast<cl_device_id>(device_.id), true);
  // PoCL keeps a cache of its own, and compiles everything a second time if asked for a binary.
  if (!device_.is_gpu && device_.platform == "Portable Computing Language") {
    return compile(source, context_, handle);
  }
  if (auto binary = cache_.find(name)) {
    if (auto program = from_binary(std::move(*binary), context_, handle, source.options())) {
      return *program;
    }
  }
  cl::Program program = compile(source, context_, handle);
  auto binaries = program.getInfo<CL_PROGRAM_BINARIES>();
  if (binaries.size() == 1 && !binaries[0].empty()) cache_.store(name, std::move(binaries[0]));
  return program;
}

}  // namespace residuum::opencl
