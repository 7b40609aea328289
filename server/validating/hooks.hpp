// What BOINC's script_validator calls. These follow the ledger's verdicts.
#pragma once

#include <filesystem>

namespace residuum::server {

inline constexpr int kExitInvalid = 1;
inline constexpr int kExitTryLater = 3;

// Each returns the exit code. No failure of the server's gives kExitInvalid.
int check_upload(const std::filesystem::path& project, const std::filesystem::path& upload);
int compare_uploads(const std::filesystem::path& project, const std::filesystem::path& first,
                    const std::filesystem::path& second);

}  // namespace residuum::server
