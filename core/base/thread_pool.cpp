#include "core/base/thread_pool.hpp"

#include <chrono>
#include <system_error>
#include <utility>

namespace residuum {

ThreadPool::ThreadPool(unsigned threads) {
  helpers_.reserve(threads);
  try {
    while (size() < threads) helpers_.emplace_back(&ThreadPool::help, this, size());
  } catch (const std::system_error&) {
    return;
  }
}

ThreadPool::~ThreadPool() {
  is_closing_ = true;
  announce(has_started_);
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::run(std::size_t count, const Task& task) {
  task_ = &task;
  count_ = count;
  next_index_ = 0;
  may_join_ = true;
  ++runs_;
  announce(has_started_);
  take_tasks(0);
  may_join_ = false;
  wait_until([this] { return joined_ == 0; }, has_ended_);
  if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
}

void ThreadPool::help(unsigned thread) {
  for (std::uint64_t runs_seen = 0;;) {
    wait_until([&] { return runs_ != runs_seen || is_closing_; }, has_started_);
    if (is_closing_) return;
    runs_seen = runs_;
    ++joined_;
    if (may_join_) take_tasks(thread);
    if (--joined_ == 0) announce(has_ended_);
  }
}

void ThreadPool::take_tasks(unsigned thread) {
  try {
    for (std::size_t index = next_index_++; index < count_; index = next_index_++)
      (*task_)(index, thread);
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    error_ = std::current_exception();
  }
}

// Waking a thread can take longer than a pass of an FFT, so it first stays up for a moment.
void ThreadPool::wait_until(const std::function<bool()>& is_ready, std::condition_variable& news) {
  using Clock = std::chrono::steady_clock;
  const auto bedtime = Clock::now() + std::chrono::microseconds(300);
  while (!is_ready()) {
    if (Clock::now() > bedtime) {
      std::unique_lock lock(mutex_);
      return news.wait(lock, is_ready);
    }
    std::this_thread::yield();
  }
}

// The lock keeps the news from coming between a thread's last look and its sleep.
void ThreadPool::announce(std::condition_variable& news) {
  const std::scoped_lock lock(mutex_);
  news.notify_all();
}

}  // namespace residuum
