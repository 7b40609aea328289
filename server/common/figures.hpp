// Numbers as people write them.
#pragma once

#include <string>

#include "core/base/integer.hpp"

namespace residuum::server {

// Such as 0.0042, 8.5 or 1,235.
std::string rounded(double amount);
// Such as 0.5 MB or 12 GB.
std::string in_megabytes(double bytes);
// Such as 1,000,000 or 2^71 + 3 × 2^50.
std::string spelt(const mpz_class& bound);

}  // namespace residuum::server
