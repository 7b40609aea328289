// Where tests compute: the OpenCL CPU device, unless RESIDUUM_TEST_DEVICE names another.
#pragma once

#include <gmock/gmock.h>

#include <cstdlib>

#include "client/jobs/device_choice.hpp"
#include "client/simd/instruction_sets.hpp"
#include "tests/support/scratch_folder.hpp"

namespace residuum {

inline JobSettings on_host(unsigned threads = 1) {
  static const ScratchFolder cache;
  return {.session = nullptr, .cache_folder = cache.path(), .threads = threads};
}

inline JobSettings plainly() {
  JobSettings settings = on_host();
  settings.is_plain = true;
  return settings;
}

// Runs the test with each of this CPU's instruction sets.
inline void with_each_instruction_set(const std::function<void()>& test) {
  for (const std::string& name : simd::instruction_sets()) {
    SCOPED_TRACE(name);
    simd::use_instruction_set(name);
    test();
  }
  simd::use_instruction_set(simd::instruction_sets().front());
}

inline opencl::Device test_device() {
  const char* choice = std::getenv("RESIDUUM_TEST_DEVICE");
  return choose_device(choice != nullptr ? choice : "cpu", opencl::list_devices()).value();
}

inline JobSettings on_device(Throttle throttle = {}) {
  JobSettings settings = on_host();
  settings.session = opencl::open_session(test_device(), settings.cache_folder, throttle);
  return settings;
}

}  // namespace residuum
