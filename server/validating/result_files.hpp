// `check` and `compare` on plain files, with no project. Each prints its finding and returns the
// exit code.
#pragma once

#include <filesystem>

namespace residuum::server {

int check_file(const std::filesystem::path& work, const std::filesystem::path& result);
int compare_files(const std::filesystem::path& first, const std::filesystem::path& second);

}  // namespace residuum::server
