#include "client/opencl/api.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace residuum::opencl {
namespace {

// The driver will say the same to the same call, however often the task is started again.
constexpr std::array kLastingErrors = {
    CL_COMPILER_NOT_AVAILABLE,    CL_INVALID_BUILD_OPTIONS,    CL_INVALID_KERNEL_NAME,
    CL_INVALID_KERNEL_DEFINITION, CL_INVALID_ARG_INDEX,        CL_INVALID_ARG_VALUE,
    CL_INVALID_ARG_SIZE,          CL_INVALID_KERNEL_ARGS,      CL_INVALID_WORK_GROUP_SIZE,
    CL_INVALID_WORK_ITEM_SIZE,    CL_INVALID_GLOBAL_WORK_SIZE, CL_INVALID_BUFFER_SIZE};

}  // namespace

void check(cl_int status, std::string_view action) {
  if (status == CL_SUCCESS) return;
  if (std::ranges::count(kLastingErrors, status) > 0) {
    throw MachineError(
        fmt::format("OpenCL error {} while {}: this driver cannot do the work. Update it, or use "
                    "another device",
                    status, action));
  }
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY) {
    throw TemporaryError(
        fmt::format("OpenCL error {} while {}: too little free memory. Close other programs that "
                    "use the GPU, and start again",
                    status, action));
  }
  // A driver that was reset or updated under us fails every call until the process starts anew.
  throw DriverFailure(
      fmt::format("OpenCL error {} while {}: the device or its driver failed. Start again; if it "
                  "recurs, update the driver and run `residuum selftest`",
                  status, action));
}

}  // namespace residuum::opencl
