#include "core/base/digest.hpp"

#include <fmt/format.h>
#include <nettle/md5.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha2.h>
#include <nettle/sha3.h>

namespace residuum {
namespace {

template <typename Array, typename Context>
Array digest_by(const nettle_hash& hash, ByteView data) {
  Context context{};
  hash.init(&context);
  if (!data.empty()) hash.update(&context, data.size(), data.data());
  Array digest{};
  hash.digest(&context, digest.size(), digest.data());
  return digest;
}

}  // namespace

Digest sha256(ByteView data) {
  return digest_by<Digest, sha256_ctx>(nettle_sha256, data);
}

Digest sha3(ByteView data) {
  return digest_by<Digest, sha3_256_ctx>(nettle_sha3_256, data);
}

std::string in_hex(ByteView bytes) {
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string md5(ByteView data) {
  return in_hex(digest_by<std::array<std::uint8_t, 16>, md5_ctx>(nettle_md5, data));
}

std::string fingerprint(std::string_view text) {
  const Digest digest = sha256(bytes_of(text));
  return in_hex(std::span(digest).first(16));
}

}  // namespace residuum
