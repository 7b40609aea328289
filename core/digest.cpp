#include "core/digest.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

#include <bit>

#include "core/errors.hpp"

namespace residuum {

Digest sha256(ByteView data) {
  Digest digest{};
  if (EVP_Digest(data.data(), data.size(), digest.data(), nullptr, EVP_sha256(), nullptr) != 1) {
    throw MachineError("OpenSSL could not compute SHA-256");
  }
  return digest;
}

std::string md5(ByteView data) {
  std::array<std::uint8_t, 16> digest{};
  if (EVP_Digest(data.data(), data.size(), digest.data(), nullptr, EVP_md5(), nullptr) != 1) {
    throw MachineError("OpenSSL could not compute MD5");
  }
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::uint64_t secret_random() {
  std::array<std::uint8_t, 8> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1) throw MachineError("OpenSSL has no randomness");
  return std::bit_cast<std::uint64_t>(bytes);
}

std::string fingerprint(std::string_view text) {
  const Digest digest = sha256(bytes_of(text));
  return fmt::format("{:02x}", fmt::join(std::span(digest).first(16), ""));
}

}  // namespace residuum
