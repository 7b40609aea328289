// Threads that last, for work that is shared out many times a second.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace residuum {

class ThreadPool {
 public:
  using Task = std::function<void(std::size_t index, unsigned thread)>;

  // The caller counts as one. There are fewer if the system refuses more.
  explicit ThreadPool(unsigned threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  unsigned size() const { return static_cast<unsigned>(helpers_.size()) + 1; }

  // Calls the task for each index below `count`, and then throws what any call threw. Between runs
  // the threads sleep, so a job that pauses is idle.
  void run(std::size_t count, const Task& task);

  // Calls work(index, part), where each thread has a copy of `empty` as its part, and adds the
  // parts to `total`.
  template <typename Tally, typename Work>
  void tally(std::size_t count, const Tally& empty, Tally& total, const Work& work) {
    struct alignas(128) Part {  // So that no two threads write to one cache line.
      Tally tally;
    };
    std::vector<Part> parts(size(), Part{empty});
    run(count, [&](std::size_t index, unsigned thread) { work(index, parts[thread].tally); });
    for (const Part& part : parts) total.add(part.tally);
  }

 private:
  void help(unsigned thread);
  void take_tasks(unsigned thread);
  void wait_until(const std::function<bool()>& is_ready, std::condition_variable& news);
  void announce(std::condition_variable& news);

  std::vector<std::thread> helpers_;
  std::mutex mutex_;
  std::condition_variable has_started_;
  std::condition_variable has_ended_;
  std::exception_ptr error_;

  const Task* task_ = nullptr;
  std::size_t count_ = 0;
  std::atomic<std::size_t> next_index_ = 0;
  std::atomic<std::uint64_t> runs_ = 0;
  // A run waits only for the helpers that joined it, and not for one that never got a core.
  std::atomic<bool> may_join_ = false;
  std::atomic<unsigned> joined_ = 0;
  std::atomic<bool> is_closing_ = false;
};

}  // namespace residuum
