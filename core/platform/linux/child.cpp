#include "core/platform/child.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

#include "core/base/errors.hpp"
#include "core/platform/clock.hpp"
#include "core/platform/files.hpp"

namespace residuum::platform {
namespace {

// Unlike a pipe, it never makes either side wait for the other.
class MemoryFile {
 public:
  explicit MemoryFile(const std::string& content = "")
      : descriptor_(memfd_create("child", MFD_CLOEXEC)) {
    if (pwrite(descriptor_, content.data(), content.size(), 0) != std::ssize(content)) {
      close(descriptor_);
      throw MachineError("cannot make a file in memory");
    }
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  std::string text() const {
    return text_of(read_file(fmt::format("/proc/self/fd/{}", descriptor_)));
  }

 private:
  int descriptor_;
};

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

// In a process group of its own, so that whatever it starts can be ended with it.
pid_t spawn(Command command, const MemoryFile& in, const MemoryFile& out, const MemoryFile& err) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  posix_spawn_file_actions_adddup2(&actions, in.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.descriptor(), STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  const int error = posix_spawn(&child, command.words.at(0).c_str(), &actions, &attributes,
                                pointers_to(command.words).data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw MachineError(
        fmt::format("cannot run {}: {}", command.words[0], std::generic_category().message(error)));
  }
  return child;
}

}  // namespace

std::string run_child(const Command& command) {
  const MemoryFile in(command.input);
  const MemoryFile out;
  const MemoryFile err;
  const pid_t child = spawn(command, in, out, err);
  int status = -1;
  for (const Stopwatch clock; waitpid(child, &status, WNOHANG) == 0;) {
    if (clock.seconds() > command.max_seconds) kill(-child, SIGKILL);
    std::this_thread::sleep_for(Seconds(std::clamp(clock.seconds() / 20, 5e-4, 0.1)));
  }
  const bool has_refused =
      WIFEXITED(status) && WEXITSTATUS(status) == kExitBadInput && !out.text().empty();
  if (status == 0 || (command.may_refuse && has_refused)) return out.text();
  const std::string said = out.text() + err.text();
  constexpr std::size_t kMaxShown = 1000;
  throw MachineError(fmt::format("{} {}: {}", command.words[0],
                                 WIFEXITED(status) ? "failed" : "crashed or ran out of time",
                                 said.substr(said.size() - std::min(said.size(), kMaxShown))));
}

void become_sibling(const std::string& name, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), own_path().replace_filename(name));
  execv(arguments[0].c_str(), pointers_to(arguments).data());
  throw MachineError(
      fmt::format("cannot run {}: {}", arguments[0], std::generic_category().message(errno)));
}

std::filesystem::path own_path() {
  return std::filesystem::read_symlink("/proc/self/exe");
}

}  // namespace residuum::platform
