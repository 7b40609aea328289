#include "client/commands/tune.hpp"

#include <fmt/core.h>

#include <cmath>

#include "client/jobs/mersenne/checked_ring.hpp"
#include "client/jobs/mersenne/rings.hpp"
#include "core/base/errors.hpp"
#include "core/mersenne/number.hpp"

namespace residuum {

void run_tune(const TuneOptions& options) {
  const JobSettings settings = settings_for(options.compute);
  std::vector<std::pair<std::uint32_t, mersenne::RingChoices>> subjects;
  for (const std::string& text : options.exponents) {
    const std::uint32_t exponent = mersenne::exponent_in(text);
    subjects.emplace_back(exponent,
                          mersenne::rings_for(exponent, mersenne::kAnyRoundoff, settings));
    if (subjects.back().second.is_gmp) {
      throw InputError(
          fmt::format("exponent {} would run on GMP, which has nothing to tune", text));
    }
  }
  for (const auto& [exponent, choices] : subjects) {
    if (choices.tuning) {  // The CPU's FFT has one plan for each length.
      choices.tuning->start(SIZE_MAX, HUGE_VAL);
      choices.tuning->finish(options.seconds).run_to_end();
    }
    // Opening the winner says what it is, and fails as a job would if nothing was right.
    mersenne::CheckedRing winner(exponent, choices);
    try {
      winner.open(0).run_to_end();
    } catch (const FailedCheck& failure) {
      if (!winner.was_overfull()) throw;
      throw InputError(
          fmt::format("--length is too short for exponent {}: {}", exponent, failure.what()));
    }
    fmt::print("M{}: {} at {} words\n", exponent, winner->info().transform, winner->info().length);
  }
}

}  // namespace residuum
