// A Ring that can be relied on: tested before use, and replaced by a longer one when it rounds too
// coarsely.
#pragma once

#include "client/fft/ring_choices.hpp"
#include "client/jobs/mersenne/paced_ring.hpp"
#include "client/runtime/checks.hpp"
#include "core/mersenne/known_answer.hpp"

namespace residuum::mersenne {

class CheckedRing : public PacedRing {
 public:
  CheckedRing(std::uint32_t exponent, RingChoices choices);

  // For what only this job asks of a ring.
  void add_test(KnownAnswerTest another) { tests_.push_back(another); }

  // Makes and tests the ring, unless it is open already; before long work it starts to compile
  // other plans. Overwrites registers 0 and 1.
  Steps open(std::uint64_t squarings_ahead);
  void close() { ring_.reset(); }

  bool is_tuning() const { return is_tuning_ && choice_ == 0; }
  bool can_finish_tuning() const { return is_tuning() && choices_.tuning->has_compiled(); }
  // Times those plans, and opens the fastest. No register keeps its value.
  Steps finish_tuning();
  void skip_tuning() { may_tune_ = false; }

  // Before long runs of multiplications. Starts from register 0, and overwrites 1 and 2. Throws
  // FailedCheck, but only once.
  Steps try_launching_together();

  // How many fit so much memory, or the device's if that is less.
  std::uint32_t registers_within(std::uint64_t bytes) const;
  double seconds_per_squaring() const { return seconds_per_squaring_; }

  // Throws FailedCheck, after moving on to the next length if there is one.
  void check_roundoff();
  // Whether the last round-off fault was only to be expected, the length being too short.
  bool was_overfull() const { return was_overfull_; }
  // For faults that may be the plan's and not the device's. The ring must then be opened again.
  void leave_first_choice();
  // After a round-off fault, which has left the ring to be opened again.
  void skip_lengths(std::size_t count);

  void describe(FieldWriter& run) const;

 private:
  Steps make_and_test();
  Steps test();
  Steps measure_speed();

  std::uint32_t exponent_;
  RingChoices choices_;
  std::vector<KnownAnswerTest> tests_{kKnownAnswerTests.begin(), kKnownAnswerTests.end()};
  std::size_t choice_ = 0;
  RingInfo info_;  // Outlives the ring, for the result.
  bool may_tune_ = true;
  bool is_tuning_ = false;
  bool must_launch_apart_ = false;
  bool was_overfull_ = false;
  double largest_roundoff_ = 0;

  double seconds_per_squaring_ = 0;
};

}  // namespace residuum::mersenne
