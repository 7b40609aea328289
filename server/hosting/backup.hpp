// `residuum-admin backup` and `restore`. A backup is a tar file of the project's folder, with
// copies of its databases in place of the live ones.
#pragma once

#include <filesystem>

namespace residuum::server {

// The project may be running.
void back_up(const std::filesystem::path& folder, const std::filesystem::path& file);

// Only of a project that `create` has made. If that project is in the folder, it is moved aside.
void restore(const std::filesystem::path& file, const std::filesystem::path& folder,
             bool needs_no_consent);

}  // namespace residuum::server
