// Exponents, task ids, shards or tiles as people write them, alone or in a table.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string_view>

#include "core/base/bytes.hpp"

namespace residuum::server {

// Takes 136279841, 136,279,841 and M136279841.
std::optional<std::uint64_t> parse_position(std::string_view text);

// Each position with its line.
using PositionList = std::map<std::uint64_t, std::size_t>;

// These take the column whose heading is `name`, such as "exponent", or else the only one. They
// throw InputError.
PositionList parse_position_list(ByteView file, std::string_view name);
PositionList read_position_list(const std::filesystem::path& path, std::string_view name);

}  // namespace residuum::server
