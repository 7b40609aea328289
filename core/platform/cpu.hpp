// The processor, as the system lends it to this process.
#pragma once

#include <cstddef>

namespace residuum::platform {

// Those that this process may use. Threads that share a core count as one.
unsigned physical_cores();

// Asks that memory which has not been touched yet be mapped in huge pages. It is only a hint.
void prefer_huge_pages(void* start, std::size_t bytes);

}  // namespace residuum::platform
