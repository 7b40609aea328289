// Requests with verified TLS, bounded in time and size. Redirects are not followed, since they
// would carry the key elsewhere.
#pragma once

#include <optional>
#include <string>

namespace residuum::server {

class Http {
 public:
  // Throws InputError unless the address is HTTPS, or HTTP on this machine.
  Http(std::string base, std::optional<std::string> ca_file, double timeout_seconds);

  // Both throw TemporaryError if another try may help, and MachineError if not. Messages name the
  // page but never the query.
  std::string get(const std::string& page, const std::string& query) const;
  std::string post(const std::string& page, const std::string& request) const;

 private:
  std::string send(const std::string& page, const std::string& query,
                   const std::string* request) const;

  std::string base_;
  std::optional<std::string> ca_file_;
  double timeout_seconds_;
};

}  // namespace residuum::server
