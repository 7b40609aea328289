// What a short stretch of a job says of a long run.
#pragma once

#include <algorithm>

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
  const double per_unit = (timed.seconds - shortest.seconds) / (timed.units - shortest.units);
  const double work = std::min(per_unit * timed.units, timed.seconds);
  const double share = std::min(work / kSecondsBetweenChecks, 1.0);
  const double seconds = work + (timed.seconds - work) * share;
  return {seconds, timed.cpu_seconds * seconds / timed.seconds, timed.units};
}

}  // namespace residuum
