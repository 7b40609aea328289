#include "core/platform/background.hpp"

#include <pthread.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "core/platform/crash.hpp"

namespace residuum::platform {
namespace {

std::atomic<bool> paused = false;

struct Registry {
  std::mutex mutex;
  std::set<pthread_t> threads;
};

// Never destroyed, since an abandoned thread may finish while the process exits.
Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

void sleep_while_paused(int /*signal*/) {
  const int saved_errno = errno;
  const timespec sleep_seconds{.tv_sec = 0, .tv_nsec = 50'000'000};
  while (paused) nanosleep(&sleep_seconds, nullptr);
  errno = saved_errno;
}

}  // namespace

void start_background_thread(std::function<void()> work) {
  const std::scoped_lock starting(registry().mutex);
  std::thread thread([work = std::move(work)]() mutable {
    reserve_stack_for_crashes();
    std::exchange(work, nullptr)();  // What it owns is released while the thread still counts.
    const std::scoped_lock ending(registry().mutex);
    registry().threads.erase(pthread_self());
  });
  registry().threads.insert(thread.native_handle());
  thread.detach();
}

bool has_background_threads() {
  const std::scoped_lock lock(registry().mutex);
  return !registry().threads.empty();
}

BackgroundPause::BackgroundPause() {
  struct sigaction action {};
  action.sa_handler = sleep_while_paused;
  action.sa_flags = SA_RESTART;
  sigaction(SIGRTMIN, &action, nullptr);
  paused = true;
  const std::scoped_lock lock(registry().mutex);
  for (const pthread_t thread : registry().threads) pthread_kill(thread, SIGRTMIN);
}

BackgroundPause::~BackgroundPause() {
  paused = false;
}

}  // namespace residuum::platform
