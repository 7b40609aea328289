#include "core/platform/random.hpp"

#include "calls.hpp"
#include "core/base/errors.hpp"

// After windows.h, whose types it needs.
#include <bcrypt.h>

namespace residuum::platform {

std::uint64_t secret_random() {
  std::uint64_t value = 0;
  if (BCryptGenRandom(nullptr, reinterpret_cast<PUCHAR>(&value), sizeof value,
                      BCRYPT_USE_SYSTEM_PREFERRED_RNG) != 0) {
    throw MachineError("the system has no randomness");
  }
  return value;
}

}  // namespace residuum::platform
