// What BOINC's script_validator and script_assimilator call. These follow the ledger's verdicts.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace residuum::server {

inline constexpr int kExitInvalid = 1;
inline constexpr int kExitTryLater = 3;

// Each returns the exit code. No failure of the server's gives kExitInvalid.
int check_upload(const std::filesystem::path& project, const std::filesystem::path& upload);
int compare_uploads(const std::filesystem::path& project, const std::filesystem::path& first,
                    const std::filesystem::path& second);

// Takes "JOB_ID UPLOAD", or "--error MASK JOB JOB_ID BATCH". A repeat changes nothing.
void assimilate(const std::filesystem::path& project, const std::vector<std::string>& arguments);

}  // namespace residuum::server
