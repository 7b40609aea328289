#include "client/fft/gpu/compile_queue.hpp"

#include <atomic>
#include <deque>

#include "core/platform/background.hpp"
#include "core/platform/clock.hpp"

namespace residuum::mersenne {

struct CompileQueue::Shared {
  std::vector<std::packaged_task<void()>> tasks;
  std::vector<std::future<void>> results;
  std::deque<std::atomic<bool>> is_skipped;
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;

  void work() {
    for (std::size_t index = next++; index < tasks.size(); index = next++) {
      if (!is_skipped[index]) tasks[index]();
      ++done;
    }
  }
};

CompileQueue::CompileQueue(std::vector<Plan> plans, const PlanCompiler& compile, unsigned threads)
    : shared_(std::make_shared<Shared>()) {
  for (Plan& plan : plans) {
    shared_->tasks.emplace_back([compile, plan = std::move(plan)] { compile(plan); });
    shared_->results.push_back(shared_->tasks.back().get_future());
    shared_->is_skipped.emplace_back(false);
  }
  for (unsigned i = 0; i < threads; ++i)
    platform::start_background_thread([shared = shared_] { shared->work(); });
}

CompileQueue::~CompileQueue() {
  shared_->next = shared_->tasks.size();
}

bool CompileQueue::is_done() const {
  return shared_->done == shared_->tasks.size();
}

void CompileQueue::skip(std::size_t index) {
  shared_->is_skipped.at(index) = true;
}

Steps CompileQueue::wait_for(std::size_t index) {
  std::future<void>& result = shared_->results.at(index);
  while (result.wait_for(Seconds(0.05)) != std::future_status::ready) co_await kPause;
  result.get();
}

}  // namespace residuum::mersenne
