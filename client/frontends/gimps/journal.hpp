// What is left to do of a change to a GIMPS folder. No one step can change several files. So a
// change is first written here, and a kill at any point then loses or repeats nothing.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "core/mersenne/gimps/text_file.hpp"

namespace residuum::gimps {

// Its parts are carried out in this order.
struct Change {
  struct Append {
    std::string file;
    std::uint64_t old_size = 0;
    std::vector<std::string> lines;
  };
  struct Deletion {
    std::filesystem::path path;
    std::string fingerprint = {};  // If it has one, a file with other content stays.
  };
  // Of lines of the work file, once it is known where they are.
  struct Removal {
    Edit edit;
    std::vector<std::size_t> copies_left;  // Of each line, for a file that was edited since.
  };

  std::optional<Append> append = std::nullopt;
  std::vector<Deletion> deletions = {};
  std::vector<std::string> removed_lines = {};
  std::optional<Removal> removal = std::nullopt;
  // An empty file, which is made right after the append.
  std::optional<std::filesystem::path> mark = std::nullopt;
};

class Journal {
 public:
  explicit Journal(std::filesystem::path path) : path_(std::move(path)) {}

  // All throw MachineError.
  void write(const Change& change) const;
  std::optional<Change> read() const;
  // `then` follows at once, before the slow part.
  void clear(const std::function<void()>& then = [] {}) const;

 private:
  std::filesystem::path path_;
};

}  // namespace residuum::gimps
