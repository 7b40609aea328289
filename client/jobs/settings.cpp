#include "client/jobs/settings.hpp"

#include "client/opencl/session.hpp"

namespace residuum {

std::string JobSettings::device_name() const {
  return session ? session->device().name : "host";
}

SearchSettings JobSettings::for_search() const {
  if (session) return {device_name(), session->throttle().batch_seconds()};
  return {is_plain ? std::nullopt : std::optional(device_name()), Throttle{}.batch_seconds(),
          threads};
}

}  // namespace residuum
