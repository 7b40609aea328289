// `residuum devices`.
#pragma once

namespace residuum {

void print_devices();

}  // namespace residuum
