#include "core/digest.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include "core/errors.hpp"

namespace residuum {

Digest sha256(ByteView data) {
  Digest digest{};
  if (EVP_Digest(data.data(), data.size(), digest.data(), nullptr, EVP_sha256(), nullptr) != 1) {
    throw MachineError("OpenSSL could not compute SHA-256");
  }
  return digest;
}

std::string fingerprint(std::string_view text) {
  const Digest digest = sha256(bytes_of(text));
  return fmt::format("{:02x}", fmt::join(std::span(digest).first(16), ""));
}

}  // namespace residuum
