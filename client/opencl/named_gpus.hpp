// Some GPUs as their drivers describe them, so that kernels can be made for one that is not here.
#pragma once

#include <string>
#include <vector>

#include "client/opencl/device.hpp"

namespace residuum::opencl {

// Each is named as its maker's compiler knows it, and has no id.
const std::vector<Device>& named_gpus();

}  // namespace residuum::opencl
