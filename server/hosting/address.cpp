#include "server/hosting/address.hpp"

#include <fmt/format.h>

#include <regex>

#include "core/base/errors.hpp"
#include "core/base/json.hpp"
#include "core/base/typed.hpp"

namespace residuum::server {

Address Address::parse(const std::string& url, std::optional<std::uint16_t> listen) {
  constexpr std::size_t kMaxBytes = 200;  // BOINC keeps 255 bytes of a file's address.
  constexpr std::uint16_t kUsualPortBehindProxy = 8080;
  // These characters mean nothing to Apache's configuration, to XML or to a shell.
  const std::regex form(R"((https?)://(\w[\w.-]*)(:[1-9]\d{0,4})?((?:/\w[\w.-]*)*)/?)",
                        std::regex::icase);
  std::smatch parts;
  if (url.size() > kMaxBytes || !std::regex_match(url, parts, form) ||
      (parts[3].matched && std::stoi(parts.str(3).substr(1)) > UINT16_MAX)) {
    throw InputError(fmt::format(
        "--url must be like http://example.org/ or https://example.org:8443/name/, with letters, "
        "digits, dots, hyphens and underscores in its names; not {}",
        excerpt(url)));
  }
  const std::string scheme = in_lower_case(parts.str(1));
  const std::string host = in_lower_case(parts.str(2));
  if (host.find('.') == std::string::npos) {
    throw InputError(
        fmt::format("BOINC's client attaches to no host whose name has no dot, as {}. Give its "
                    "full name, or its IP address, such as 127.0.0.1",
                    host));
  }
  Address address{.has_tls = scheme == "https",
                  .origin = fmt::format("{}://{}{}", scheme, host, parts.str(3)),
                  .path = parts.str(4) + "/",
                  .listen_host = "127.0.0.1",
                  .listen_port = listen.value_or(kUsualPortBehindProxy)};
  if (listen || address.has_tls) return address;
  address.listen_port =
      static_cast<std::uint16_t>(parts[3].matched ? std::stoi(parts.str(3).substr(1)) : 80);
  address.listen_host = std::regex_match(host, std::regex(R"(127(\.\d+){3})")) ? host : "0.0.0.0";
  return address;
}

}  // namespace residuum::server
