#include "core/platform/random.hpp"

#include <unistd.h>

#include "core/base/errors.hpp"

namespace residuum::platform {

std::uint64_t secret_random() {
  std::uint64_t value = 0;
  if (getentropy(&value, sizeof value) != 0) throw MachineError("the system has no randomness");
  return value;
}

}  // namespace residuum::platform
