#include "core/platform/crash.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <set>
#include <string>

#include "core/base/errors.hpp"
#include "core/platform/background.hpp"

namespace residuum::platform {
namespace {

constexpr int kNotExiting = -1;

std::atomic<const char*> crash_message = "";
std::atomic<const char*> crash_mark = nullptr;
std::atomic<int> exit_status = kNotExiting;

// The handler may read a text at any time, so none is ever freed.
const char* kept_for_good(std::string text) {
  static std::mutex mutex;
  static auto* const texts = new std::set<std::string>;
  const std::scoped_lock lock(mutex);
  return texts->insert(std::move(text)).first->c_str();
}

// The heap may be broken or locked, so this makes only system calls.
void end_after_crash(int /*signal*/) {
  if (exit_status != kNotExiting) _exit(exit_status);
  static std::atomic_flag is_ending;
  // The threads of a kernel all crash at once.
  while (is_ending.test_and_set()) pause();
  const char* message = crash_message;
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message, std::strlen(message));
  const char* mark = crash_mark;
  _exit(mark != nullptr && creat(mark, 0644) >= 0 ? kExitDone : kExitMachineFailed);
}

void catch_signal(int signal) {
  struct sigaction action {};
  action.sa_handler = end_after_crash;
  action.sa_flags = SA_ONSTACK;
  sigaction(signal, &action, nullptr);
}

class SignalStack {
 public:
  SignalStack() {
    const stack_t own{.ss_sp = room_.data(), .ss_flags = 0, .ss_size = room_.size()};
    sigaltstack(&own, &earlier_);
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;
  ~SignalStack() { sigaltstack(&earlier_, nullptr); }

 private:
  std::string room_ = std::string(1 << 18, '\0');
  stack_t earlier_{};
};

}  // namespace

void explain_crashes(std::string_view message) {
  crash_message = kept_for_good(std::string(message) + "\n");
  reserve_stack_for_crashes();
  // Each time, since LLVM puts its own handlers in place, and they let abort() pass in silence.
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGTRAP}) catch_signal(signal);
  // PoCL needs its handler, since a kernel may divide by zero.
  static std::once_flag once;
  std::call_once(once, catch_signal, SIGFPE);
}

void mark_crashes_with(const std::filesystem::path& file) {
  crash_mark = kept_for_good(file.string());
}

void reserve_stack_for_crashes() {
  thread_local const SignalStack stack;
}

void catch_exits_of_drivers() {
  static_cast<void>(std::atexit([] {
    if (exit_status == kNotExiting && *crash_message != '\0') end_after_crash(0);
  }));
}

// What is registered last runs first.
void prepare_exit(int status) {
  exit_status = status;
  static_cast<void>(std::atexit([] {
    if (!has_background_threads()) return;
    static_cast<void>(std::fflush(nullptr));
    std::_Exit(exit_status);
  }));
}

}  // namespace residuum::platform
