// The Khronos bindings, held to OpenCL 1.2, with their error codes turned into advice.
#pragma once

#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <string_view>

#include "core/base/errors.hpp"

namespace residuum::opencl {

// The device was lost or has stalled, or its driver crashed.
class DriverFailure : public TemporaryError {
 public:
  using TemporaryError::TemporaryError;
};

// Throws a MachineError, or a TemporaryError where trying later may help.
void check(cl_int status, std::string_view action);

}  // namespace residuum::opencl
