#include "core/platform/network.hpp"

#include <arpa/inet.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>

namespace residuum::platform {

std::string host_name() {
  utsname system{};
  uname(&system);
  const std::string name = system.nodename;
  return name.substr(0, name.find('.'));
}

std::error_code try_to_listen(const std::string& address, std::uint16_t port) {
  sockaddr_in place{};
  place.sin_family = AF_INET;
  place.sin_port = htons(port);
  if (inet_pton(AF_INET, address.c_str(), &place.sin_addr) != 1)
    return std::make_error_code(std::errc::invalid_argument);
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (listener < 0) return {errno, std::generic_category()};
  const int yes = 1;  // As servers ask, so that connections that are closing do not count.
  setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  const int error =
      bind(listener, reinterpret_cast<const sockaddr*>(&place), sizeof place) == 0 ? 0 : errno;
  close(listener);
  return {error, std::generic_category()};
}

}  // namespace residuum::platform
