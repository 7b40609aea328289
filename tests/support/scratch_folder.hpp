// A folder that lasts as long as one test.
#pragma once

#include <filesystem>
#include <string>

#include "core/platform/random.hpp"

namespace residuum {

class ScratchFolder {
 public:
  ScratchFolder() { std::filesystem::create_directory(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                ("residuum-test-" + std::to_string(platform::secret_random()));
};

}  // namespace residuum
