#include "core/base/digest.hpp"

#include <fmt/format.h>
#include <gcrypt.h>

#include "core/base/errors.hpp"

namespace residuum {
namespace {

template <typename Array>
Array digest_by(int algorithm, ByteView data) {
  [[maybe_unused]] static const char* const version = gcry_check_version(nullptr);  // Starts it.
  Array digest{};
  const gcry_buffer_t input{
      .size = 0, .off = 0, .len = data.size(), .data = const_cast<std::uint8_t*>(data.data())};
  if (gcry_md_hash_buffers(algorithm, 0, digest.data(), &input, 1) != 0) {
    throw MachineError(fmt::format("libgcrypt could not compute {}", gcry_md_algo_name(algorithm)));
  }
  return digest;
}

}  // namespace

Digest sha256(ByteView data) {
  return digest_by<Digest>(GCRY_MD_SHA256, data);
}

Digest sha3(ByteView data) {
  return digest_by<Digest>(GCRY_MD_SHA3_256, data);
}

std::string in_hex(ByteView bytes) {
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string md5(ByteView data) {
  return in_hex(digest_by<std::array<std::uint8_t, 16>>(GCRY_MD_MD5, data));
}

std::string fingerprint(std::string_view text) {
  const Digest digest = sha256(bytes_of(text));
  return in_hex(std::span(digest).first(16));
}

}  // namespace residuum
