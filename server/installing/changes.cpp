#include "server/installing/changes.hpp"

#include <fmt/format.h>

#include "core/platform/files.hpp"

namespace residuum::server {

namespace fs = std::filesystem;

void Changes::add(std::string description, std::function<void()> action) {
  steps_.emplace_back(std::move(description), std::move(action));
}

void Changes::write(const fs::path& path, std::string content, bool is_program) {
  constexpr auto kExecutable =
      fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
  const fs::path target = folder_ / path;
  const bool exists = fs::exists(target);
  const bool can_run =
      exists && (fs::status(target).permissions() & kExecutable) != fs::perms::none;
  if (exists && text_of(platform::read_file(target)) == content && (can_run || !is_program)) return;
  add(fmt::format("{} {}", exists ? "update" : "add", target.lexically_relative(folder_).string()),
      [=, content = std::move(content)] {
        platform::make_folders(target.parent_path());
        platform::write_durably(target, bytes_of(content));
        if (is_program) fs::permissions(target, kExecutable, fs::perm_options::add);
      });
}

void Changes::describe(std::string_view prefix) const {
  for (const auto& step : steps_) fmt::print("{}{}\n", prefix, step.first);
}

void Changes::carry_out_quietly() const {
  for (const auto& step : steps_) step.second();
}

void Changes::carry_out(bool dry_run) const {
  for (const auto& [description, action] : steps_) {
    fmt::print("{}{}\n", dry_run ? "would " : "", description);
    if (!dry_run) action();
  }
  if (steps_.empty()) fmt::print("Nothing to change\n");
}

}  // namespace residuum::server
