#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#include <mutex>
#include <string>

#include "core/platform/system_threads.hpp"

namespace residuum::platform {
namespace {

// Nothing else has a use for it, and unlike a real-time signal it is there on every system.
constexpr int kHaltSignal = SIGVTALRM;

std::atomic<bool> are_halted = false;
std::atomic<void (*)()> crash_handler = nullptr;

void catch_signal(int signal, void (*handler)(int), int flags) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = flags;
  sigaction(signal, &action, nullptr);
}

void sleep_while_halted(int /*signal*/) {
  const int saved_errno = errno;
  const timespec sleep_seconds{.tv_sec = 0, .tv_nsec = 50'000'000};
  while (are_halted) nanosleep(&sleep_seconds, nullptr);
  errno = saved_errno;
}

void catch_crash(int signal) {
  catch_signal(
      signal, [](int /*signal*/) { crash_handler.load()(); }, SA_ONSTACK);
}

class SignalStack {
 public:
  SignalStack() {
    stack_t own{};
    own.ss_sp = room_.data();
    own.ss_size = room_.size();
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

ThreadId this_thread_id() {
  return std::bit_cast<ThreadId>(pthread_self());
}

void halt_threads(const std::set<ThreadId>& threads) {
  catch_signal(kHaltSignal, sleep_while_halted, SA_RESTART);
  are_halted = true;
  for (const ThreadId thread : threads) pthread_kill(std::bit_cast<pthread_t>(thread), kHaltSignal);
}

void resume_threads(const std::set<ThreadId>& /*threads*/) {
  are_halted = false;
}

void catch_crashes(void (*handler)()) {
  crash_handler = handler;
  // Each time, since LLVM puts its own handlers in place, and they let abort() pass in silence.
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGTRAP}) catch_crash(signal);
  // PoCL needs its handler, since a kernel may divide by zero.
  static std::once_flag once;
  std::call_once(once, catch_crash, SIGFPE);
}

void reserve_stack_for_crashes() {
  thread_local const SignalStack stack;
}

void write_last_words(const char* text) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, text, std::strlen(text));
}

bool make_empty_file(const std::filesystem::path& path) {
  return creat(path.c_str(), 0644) >= 0;
}

void end_at_once(int status) {
  _exit(status);
}

}  // namespace residuum::platform
