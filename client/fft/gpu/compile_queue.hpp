// Compiles plans in the background, in their order, while the device does other work.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "client/fft/gpu/plan.hpp"
#include "client/runtime/steps.hpp"

namespace residuum::mersenne {

// Must own its data, and be safe to call from several threads.
using PlanCompiler = std::function<void(const Plan&)>;

class CompileQueue {
 public:
  CompileQueue(std::vector<Plan> plans, const PlanCompiler& compile, unsigned threads);
  CompileQueue(const CompileQueue&) = delete;
  CompileQueue& operator=(const CompileQueue&) = delete;
  // Does not wait for those under way, and starts no other.
  ~CompileQueue();

  bool is_done() const;
  // It is not compiled, unless that has begun.
  void skip(std::size_t index);
  // Once for each that is not skipped, in order. From then on the threads keep just ahead of the
  // caller. Throws what the compiler threw.
  Steps wait_for(std::size_t index);

 private:
  struct Shared;

  std::shared_ptr<Shared> shared_;
  unsigned threads_;
};

}  // namespace residuum::mersenne
