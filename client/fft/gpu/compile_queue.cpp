#include "client/fft/gpu/compile_queue.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "core/platform/background.hpp"
#include "core/platform/clock.hpp"

namespace residuum::mersenne {

struct CompileQueue::Shared {
  std::vector<std::packaged_task<void()>> tasks;
  std::vector<std::future<void>> results;
  std::deque<std::atomic<bool>> is_skipped;
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  // Not an atomic's own wait, which can miss its wake-up in GCC 12's library for Windows.
  std::mutex mutex;
  std::condition_variable has_moved;
  std::size_t first_held_back = SIZE_MAX;

  void work() {
    for (std::size_t index = next++; index < tasks.size(); index = next++) {
      wait_for_turn(index);
      if (!is_skipped[index]) tasks[index]();
      ++done;
    }
  }

  void wait_for_turn(std::size_t index) {
    std::unique_lock lock(mutex);
    has_moved.wait(lock, [&] { return index < first_held_back; });
  }

  void hold_back_from(std::size_t index) {
    const std::scoped_lock lock(mutex);
    first_held_back = index;
    has_moved.notify_all();
  }
};

CompileQueue::CompileQueue(std::vector<Plan> plans, const PlanCompiler& compile, unsigned threads)
    : shared_(std::make_shared<Shared>()), threads_(threads) {
  for (Plan& plan : plans) {
    shared_->tasks.emplace_back([compile, plan = std::move(plan)] { compile(plan); });
    shared_->results.push_back(shared_->tasks.back().get_future());
    shared_->is_skipped.emplace_back(false);
  }
  for (unsigned i = 0; i < threads; ++i)
    platform::start_background_thread([shared = shared_] { shared->work(); });
}

CompileQueue::~CompileQueue() {
  for (std::atomic<bool>& is_skipped : shared_->is_skipped) is_skipped = true;
  shared_->hold_back_from(SIZE_MAX);
}

bool CompileQueue::is_done() const {
  return shared_->done == shared_->tasks.size();
}

void CompileQueue::skip(std::size_t index) {
  shared_->is_skipped.at(index) = true;
}

// On NVIDIA a trial takes several times as long while other plans compile, so the threads must not
// spend the search's time on plans that it will never reach.
Steps CompileQueue::wait_for(std::size_t index) {
  shared_->hold_back_from(index + 1 + threads_);
  std::future<void>& result = shared_->results.at(index);
  while (result.wait_for(Seconds(0.05)) != std::future_status::ready) co_await kPause;
  result.get();
}

}  // namespace residuum::mersenne
