// Exponents or task ids as people write them, alone or in a file of one to a line.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string_view>

namespace residuum::server {

// Takes 136279841, 136,279,841 and M136279841.
std::optional<std::uint64_t> parse_position(std::string_view text);

// Each position with its line. Throws InputError.
std::map<std::uint64_t, std::size_t> read_position_list(const std::filesystem::path& path);

}  // namespace residuum::server
