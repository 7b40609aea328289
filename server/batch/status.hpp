// `residuum-admin batch status`.
#pragma once

#include <filesystem>
#include <optional>

namespace residuum::server {

// Returns the exit code, which is 0 only if nothing is missing. Throws InputError.
int print_batch_status(const std::filesystem::path& folder, bool as_json,
                       const std::optional<std::filesystem::path>& report);

}  // namespace residuum::server
