// Sleeps that may be shorter than a millisecond.
#pragma once

namespace residuum::platform {

void sleep_precisely(double seconds);

}  // namespace residuum::platform
