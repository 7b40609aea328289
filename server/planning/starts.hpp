// A range of Collatz starts, as an admin types it.
#pragma once

#include "core/work/search_space.hpp"

namespace residuum::server {

// Numbers and powers with signs between them, such as 2^71 + 2^60 - 1, or 1,000. Nothing if it is
// anything else, or is negative.
std::optional<mpz_class> parse_start(std::string_view text);

// The fewest whole tasks that settle every start from `first` to `last`. Throws InputError.
Bounds tasks_holding(const std::string& first, const std::string& last, const SearchSpace& space);

}  // namespace residuum::server
