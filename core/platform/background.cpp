#include "core/platform/background.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "core/platform/system_threads.hpp"

namespace residuum::platform {
namespace {

std::atomic<int> threads_alive = 0;

struct Registry {
  std::mutex mutex;  // A pause holds it throughout, so no thread starts or ends its work.
  std::set<ThreadId> threads;
  // None is detached: in MinGW's library, one that ends can wipe out the record of one that starts.
  std::map<std::thread::id, std::thread> handles;
  std::vector<std::thread::id> ended;
};

// Never destroyed, since an abandoned thread may finish while the process exits.
Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

void run_registered(std::function<void()> work) {
  reserve_stack_for_crashes();
  std::unique_lock lock(registry().mutex);
  registry().threads.insert(this_thread_id());
  lock.unlock();
  std::exchange(work, nullptr)();  // What it owns is released while the thread still counts.
  lock.lock();
  registry().threads.erase(this_thread_id());
  registry().ended.push_back(std::this_thread::get_id());
  --threads_alive;
}

}  // namespace

void start_background_thread(std::function<void()> work) {
  const std::scoped_lock lock(registry().mutex);
  for (const std::thread::id id : std::exchange(registry().ended, {}))
    registry().handles.extract(id).mapped().join();
  std::thread thread(run_registered, std::move(work));
  ++threads_alive;
  const std::thread::id id = thread.get_id();
  registry().handles.emplace(id, std::move(thread));
}

bool has_background_threads() {
  return threads_alive > 0;
}

BackgroundPause::BackgroundPause() {
  registry().mutex.lock();
  halt_threads(registry().threads);
}

BackgroundPause::~BackgroundPause() {
  resume_threads(registry().threads);
  registry().mutex.unlock();
}

}  // namespace residuum::platform
