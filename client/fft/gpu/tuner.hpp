// Finds the fastest of some plans by timing them, and remembers it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "client/fft/gpu/compile_queue.hpp"
#include "client/fft/gpu/trial_order.hpp"
#include "client/fft/gpu/tuning_record.hpp"
#include "core/mersenne/ring.hpp"

namespace residuum::mersenne {

using RingMaker = std::function<std::unique_ptr<Ring>(const Plan&)>;

struct Choice {
  Plan plan;
  std::string reason;
};

class Tuner {
 public:
  // There must be a candidate. Exponents with the same candidates share what is remembered.
  Tuner(std::vector<Candidate> candidates, const opencl::Device& device, std::vector<Cache> caches);

  // The remembered winner, and else the likeliest.
  const Choice& choice() const { return choice_; }
  // Not once there is a winner, nor if tuning keeps ending in a crash.
  bool is_wanted() const;
  // Takes the likeliest of the others instead. False if there is none.
  bool give_up_choice();

  // Picks the plans to be timed, from those that may take less than so many seconds a squaring,
  // and starts to compile them in the background.
  void start(const PlanCompiler& compile, unsigned threads, std::size_t max_plans,
             double seconds_to_beat);
  bool has_compiled() const { return compiling_->is_done(); }
  // After start(). Begins no trial that is likely to end after `seconds`, except the first of each
  // transform. Where no plan gives right answers, the choice stays as it is.
  Steps search(RingMaker make_ring, std::uint32_t exponent, double seconds, double batch_seconds);

 private:
  void recall();

  TuningRecord record_;
  std::vector<Rival> candidates_;
  Choice choice_;
  bool has_timed_ = false;
  std::vector<Rival> rivals_;  // Those that are being compiled.
  std::optional<CompileQueue> compiling_;
};

}  // namespace residuum::mersenne
