// SHA-256, for file checksums and cache keys.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/bytes.hpp"

namespace residuum {

using Digest = std::array<std::uint8_t, 32>;

Digest sha256(ByteView data);

// 128 bits of the digest in hex: short enough for a file name, too long to collide.
std::string fingerprint(std::string_view text);

}  // namespace residuum
