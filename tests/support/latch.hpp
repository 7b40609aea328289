// In place of std::latch, which can miss its wake-up in GCC 12's library for Windows.
#pragma once

#include <atomic>
#include <thread>

namespace residuum {

class Latch {
 public:
  explicit Latch(int count) : count_(count) {}

  void count_down() { --count_; }
  void wait() const {
    while (count_ > 0) std::this_thread::yield();
  }
  void arrive_and_wait() {
    count_down();
    wait();
  }

 private:
  std::atomic<int> count_;
};

}  // namespace residuum
