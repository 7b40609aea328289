// Where volunteers find a project, and where its web server listens.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace residuum::server {

struct Address {
  bool has_tls = false;     // Which a proxy in front of the web server provides.
  std::string origin;       // Such as https://example.org
  std::string path;         // It starts and ends with a slash.
  std::string listen_host;  // 0.0.0.0 stands for all of the machine's addresses.
  std::uint16_t listen_port = 0;

  // `listen` is a port on loopback. Throws InputError.
  static Address parse(const std::string& url, std::optional<std::uint16_t> listen);

  std::string url() const { return origin + path; }
};

}  // namespace residuum::server
