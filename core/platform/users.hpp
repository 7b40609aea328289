// The users of a Linux server. Every failure throws MachineError.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace residuum::platform {

struct User {
  std::string name;
  unsigned id = 0;
  unsigned group = 0;
};

bool is_root();
// Whether the standard input and output are a terminal.
bool can_ask_user();
// From now on, others can read a new file unless it is made private.
void use_usual_umask();

std::optional<User> user_named(const std::string& name);
User owner_of(const std::filesystem::path& path);
// By its mode, and those of the folders above it.
bool can_write_in(const std::filesystem::path& folder, const User& user);
void give_to(const User& user, const std::filesystem::path& path);

// For good. Both leave a process that is not root as it is.
void become(const User& user);
// Root acts in a copy of this process. If that fails it says why, and this one exits as it did.
void act_as(const User& user, const std::function<void()>& action);

}  // namespace residuum::platform
