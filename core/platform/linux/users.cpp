#include "core/platform/users.hpp"

#include <fmt/core.h>
#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <vector>

#include "core/base/errors.hpp"

namespace residuum::platform {
namespace {

void require(bool has_succeeded, std::string_view what) {
  if (!has_succeeded)
    throw MachineError(fmt::format("cannot {}: {}", what, std::generic_category().message(errno)));
}

}  // namespace

bool is_root() {
  return geteuid() == 0;
}

bool can_ask_user() {
  return isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1;
}

void use_usual_umask() {
  umask(S_IWGRP | S_IWOTH);
}

// NOLINTBEGIN(concurrency-mt-unsafe): the server tools have one thread.
std::optional<User> user_named(const std::string& name) {
  const passwd* const entry = getpwnam(name.c_str());
  if (entry == nullptr) return std::nullopt;
  return User{name, entry->pw_uid, entry->pw_gid};
}

User owner_of(const std::filesystem::path& path) {
  struct stat status {};
  require(stat(path.c_str(), &status) == 0, fmt::format("look at {}", path.string()));
  const passwd* const entry = getpwuid(status.st_uid);
  if (entry == nullptr) return {"", status.st_uid, status.st_gid};
  return {entry->pw_name, status.st_uid, entry->pw_gid};
}

bool can_write_in(const std::filesystem::path& folder, const User& user) {
  std::vector<gid_t> groups(NGROUPS_MAX);
  auto count = static_cast<int>(groups.size());
  getgrouplist(user.name.c_str(), user.group, groups.data(), &count);
  groups.resize(static_cast<std::size_t>(count));
  const auto allows = [&](const std::filesystem::path& path, mode_t wanted) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return false;
    const bool is_in_group = std::ranges::count(groups, status.st_gid) > 0;
    const int others_shift = is_in_group ? 3 : 0;
    return (status.st_mode >> (status.st_uid == user.id ? 6 : others_shift) & wanted) == wanted;
  };
  const std::filesystem::path real = std::filesystem::weakly_canonical(folder);
  for (auto above = real.parent_path(); above.has_relative_path(); above = above.parent_path()) {
    if (!allows(above, S_IXOTH)) return false;
  }
  return allows(real, S_IWOTH | S_IXOTH);
}

void give_to(const User& user, const std::filesystem::path& path) {
  require(lchown(path.c_str(), user.id, user.group) == 0,
          fmt::format("give {} to {}", path.string(), user.name));
}

void become(const User& user) {
  if (!is_root()) return;
  require(setgroups(0, nullptr) == 0 && setgid(user.group) == 0 && setuid(user.id) == 0,
          fmt::format("become the user {}", user.name));
  // Programs go by these to learn who runs them, and where they may write.
  for (const char* name : {"USER", "LOGNAME"}) setenv(name, user.name.c_str(), 1);
  setenv("HOME", "/nonexistent", 1);
  unsetenv("TMPDIR");
}
// NOLINTEND(concurrency-mt-unsafe)

void act_as(const User& user, const std::function<void()>& action) {
  if (!is_root()) return action();
  static_cast<void>(std::fflush(stdout));
  const pid_t copy = fork();
  require(copy >= 0, "start a process");
  if (copy == 0) {
    become(user);
    action();
    std::_Exit(std::fflush(stdout) == 0 ? kExitDone : kExitMachineFailed);
  }
  int status = 0;
  require(waitpid(copy, &status, 0) == copy, "wait for a process");
  if (status != 0) std::_Exit(WIFEXITED(status) ? WEXITSTATUS(status) : kExitMachineFailed);
}

}  // namespace residuum::platform
