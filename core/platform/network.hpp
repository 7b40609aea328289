// What a Linux server needs to know of its place in the network.
#pragma once

#include <cstdint>
#include <string>
#include <system_error>

namespace residuum::platform {

// Up to the first dot.
std::string host_name();

// Why nothing could listen there, if so. The address is IPv4's; 0.0.0.0 stands for all.
std::error_code try_to_listen(const std::string& address, std::uint16_t port);

}  // namespace residuum::platform
