// Text as editors and spreadsheets save it.
#pragma once

#include <string>

#include "core/bytes.hpp"

namespace residuum::os {

// From UTF-8, or from UTF-16 with a byte order mark. The mark is dropped. Throws InputError.
std::string to_utf8(ByteView text);

}  // namespace residuum::os
