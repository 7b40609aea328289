#include "core/platform/random.hpp"

#include <random>

namespace residuum::platform {

// Without the name, a library may take the CPU's generator in place of the system's.
std::uint64_t secret_random() {
  std::random_device source("/dev/urandom");
  return std::uniform_int_distribution<std::uint64_t>()(source);
}

}  // namespace residuum::platform
