// Where tests compute: the OpenCL CPU device, unless RESIDUUM_TEST_DEVICE names another.
#pragma once

#include <cstdlib>

#include "client/jobs/device_choice.hpp"
#include "tests/support/scratch_folder.hpp"

namespace residuum {

inline JobSettings on_cpu() {
  static const ScratchFolder cache;
  return {nullptr, cache.path()};
}

inline opencl::Device test_device() {
  const char* choice = std::getenv("RESIDUUM_TEST_DEVICE");
  return choose_device(choice != nullptr ? choice : "cpu", opencl::list_devices()).value();
}

inline JobSettings on_device(Throttle throttle = {}) {
  JobSettings settings = on_cpu();
  settings.session = opencl::open_session(test_device(), settings.cache_folder, throttle);
  return settings;
}

}  // namespace residuum
