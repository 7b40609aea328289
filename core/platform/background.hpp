// Long library calls that offer no way to pause or cancel, such as a Jacobi symbol, run beside
// the main thread without making a suspension or an exit wait for them.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <type_traits>

namespace residuum::platform {

void start_background_thread(std::function<void()> work);
bool has_background_threads();

// `work` must own its data: dropping the future abandons it and does not wait.
template <typename Work>
std::future<std::invoke_result_t<Work>> in_background(Work work) {
  auto task = std::make_shared<std::packaged_task<std::invoke_result_t<Work>()>>(std::move(work));
  auto result = task->get_future();
  start_background_thread([task] { (*task)(); });
  return result;
}

// Halts every background thread for as long as it lives. A halted thread may hold a lock of the
// allocator, so its owner should do little but sleep.
class BackgroundPause {
 public:
  BackgroundPause();
  BackgroundPause(const BackgroundPause&) = delete;
  BackgroundPause& operator=(const BackgroundPause&) = delete;
  ~BackgroundPause();
};

}  // namespace residuum::platform
