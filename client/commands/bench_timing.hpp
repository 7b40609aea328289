// What a short stretch of a job says of a long run.
#pragma once

#include <algorithm>
#include <cmath>

namespace residuum {

struct Stretch {
  double seconds = 0;
  double cpu_seconds = 0;
  double units = 0;
};

// Both stretches end with one check, so together they tell its time from that of the work. Only
// the share of it that a long run would make in that time is counted.
inline Stretch as_in_long_run(const Stretch& shortest, const Stretch& timed) {
  constexpr double kSecondsBetweenChecks = 120;
  if (timed.units <= 3 * shortest.units || timed.seconds <= shortest.seconds) return timed;
  const auto without_check = [&](double Stretch::*time) {
    const double per_unit = (timed.*time - shortest.*time) / (timed.units - shortest.units);
    return std::clamp(per_unit * timed.units, 0.0, timed.*time);
  };
  const double share = std::min(without_check(&Stretch::seconds) / kSecondsBetweenChecks, 1.0);
  return {std::lerp(without_check(&Stretch::seconds), timed.seconds, share),
          std::lerp(without_check(&Stretch::cpu_seconds), timed.cpu_seconds, share), timed.units};
}

}  // namespace residuum
