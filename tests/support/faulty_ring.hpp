// Wraps a Ring so that a test can damage the data register at a chosen iteration.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>

#include "client/jobs/mersenne/rings.hpp"
#include "core/base/integer.hpp"
#include "tests/support/jobs.hpp"

namespace residuum::mersenne {

struct Sabotage {
  std::uint64_t iteration = 0;
  std::function<mpz_class(const mpz_class&)> damage;
  // If set, damage strikes every time that so many squarings are done, and not once.
  std::uint64_t period = 0;
  bool comparisons_always_pass = false;

  int strikes = 0;
  std::uint64_t squarings = 0;  // Of the data register, since the test proper began.
  bool has_begun = false;
};

// Shifted or not. The known-answer test loads only values with many ones.
inline bool is_start_value(const mpz_class& value) {
  return mpz_popcount(value.get_mpz_t()) <= 2;
}

class FaultyRing final : public Ring {
 public:
  FaultyRing(std::unique_ptr<Ring> inner, Sabotage& plan) : inner_(std::move(inner)), plan_(plan) {}

  void load(Register target, const mpz_class& value) override {
    plan_.has_begun = plan_.has_begun || (target == kData && is_start_value(value));
    inner_->load(target, value);
  }

  void square(Register target, std::uint64_t times, Affine then) override {
    if (target != kData || !plan_.has_begun) return inner_->square(target, times, then);
    for (std::uint64_t i = 0; i < times; ++i) {
      inner_->square(target, 1, then);
      then = then.after(1);
      if (++plan_.squarings != plan_.iteration) continue;
      const mpz_class damaged = plan_.damage(then.shift.removed_from(inner_->read(target)));
      inner_->load(target, then.shift.applied_to(damaged));
      plan_.iteration += plan_.period;
      ++plan_.strikes;
    }
  }

  bool equal(Register a, Register b) override {
    return plan_.comparisons_always_pass || inner_->equal(a, b);
  }

  RingInfo info() const override { return inner_->info(); }
  mpz_class read(Register source) override { return inner_->read(source); }
  void copy(Register target, Register source) override { inner_->copy(target, source); }
  void subtract(Register target, Register from, Register term) override {
    inner_->subtract(target, from, term);
  }
  void prepare(Multiplicand target, Register source) override { inner_->prepare(target, source); }
  void multiply_prepared(Register target, Multiplicand factor) override {
    inner_->multiply_prepared(target, factor);
  }
  void multiply(Register target, Register factor) override { inner_->multiply(target, factor); }
  double take_roundoff() override { return inner_->take_roundoff(); }
  void keep_pace() override { inner_->keep_pace(); }

 private:
  static constexpr Register kData{0};

  std::unique_ptr<Ring> inner_;
  Sabotage& plan_;
};

inline RingChoices sabotaged(RingChoices choices, Sabotage& plan) {
  choices.make = [sound = choices.make, &plan](std::size_t index) {
    return std::make_unique<FaultyRing>(sound(index), plan);
  };
  return choices;
}

inline mpz_class flip_a_bit(const mpz_class& value) {
  return value ^ power_of_two(1000);
}

template <typename SomeJob, typename SomeWork>
std::unique_ptr<Job> finished_despite(Sabotage& sabotage, const WorkUnit& unit,
                                      const JobSettings& settings) {
  const auto& work = *unit.as<SomeWork>();
  auto job = std::make_unique<SomeJob>(
      work, sabotaged(rings_for(work.exponent(), SomeJob::kMaxRoundoff, settings), sabotage),
      settings);
  run_to_end(*job);
  return job;
}

}  // namespace residuum::mersenne
