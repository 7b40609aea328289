#include "client/opencl/api.hpp"

#include <fmt/core.h>

#include "core/errors.hpp"

namespace residuum::opencl {

void check(cl_int status, std::string_view action) {
  if (status == CL_SUCCESS) return;
  const bool out_of_memory =
      status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY;
  // A driver that was reset or updated under us fails every call until the process starts anew.
  throw TemporaryError(fmt::format(
      "OpenCL error {} while {}: {}", status, action,
      out_of_memory
          ? "too little free memory. Close other programs that use the GPU, and start again"
          : "the device or its driver failed. Start again; if it recurs, update the "
            "driver and run `residuum selftest`"));
}

}  // namespace residuum::opencl
