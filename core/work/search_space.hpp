// How a campaign of one kind is cut into work units.
#pragma once

#include "core/base/integer.hpp"
#include "core/work/work_unit.hpp"

namespace residuum {

// Of a job on an H100, unless the campaign asks for another time.
inline constexpr double kUsualJobSeconds = 150;
// A job that takes a core longer goes only to GPUs.
inline constexpr double kMaxShortCpuSeconds = 12 * 3600;

// A work unit of a campaign, which covers every position up to `last`.
struct Chunk {
  WorkUnit unit;
  std::uint64_t last = 0;
};

// The numbers from `first` up to, not including, `stop`.
struct Interval {
  mpz_class first;
  mpz_class stop;
};

// The positions over which a campaign ranges, such as exponents or task ids.
class SearchSpace {
 public:
  virtual ~SearchSpace() = default;

  virtual Bounds bounds() const = 0;
  // As the heading of a list would have it.
  virtual std::string_view position_name() const = 0;
  // Whether a campaign that names no positions takes them all.
  virtual bool is_one_goal() const { return false; }
  // The first work in `rest`, as near to the time as the kind allows. Nothing if none is left.
  virtual std::optional<Chunk> first_chunk(Bounds rest, double gpu_seconds) const = 0;
  virtual bool cuts_jobs_by_time() const { return false; }
  // Roughly, where only some positions have work, and each of those has one job.
  virtual std::optional<double> job_count(Bounds /*positions*/) const { return std::nullopt; }
  virtual std::string describe(Bounds positions) const = 0;
  // A sentence on what the work at some positions shows, once it is done.
  virtual std::string what_is_shown() const = 0;
  // The Collatz starts that the work at these positions covers, if they make up a range.
  virtual std::optional<Interval> starts_covered(Bounds /*positions*/) const {
    return std::nullopt;
  }
  // Two campaigns do the same work where they have one subject, and their intervals meet.
  virtual std::string subject() const { return what_is_shown(); }
  virtual Interval interval_of(Bounds positions) const {
    return {to_mpz(positions.min), to_mpz(positions.max) + 1};
  }
  // What most outcomes of that work are followed by.
  virtual std::optional<WorkUnit> usual_follow_up(std::uint64_t /*position*/,
                                                  const WorkUnit& /*done*/) const {
    return std::nullopt;
  }
  // Further work that must be done before a position is covered.
  virtual std::optional<WorkUnit> follow_up(std::uint64_t /*position*/, const WorkUnit& /*done*/,
                                            const Outcome& /*outcome*/) const {
    return std::nullopt;
  }
  // Whether a campaign may leave positions out, and still be said to cover its range.
  virtual bool allows_exclusions() const { return false; }
  // Only where outcomes have heights.
  virtual std::optional<std::string> records_title() const { return std::nullopt; }
  // Only where outcomes have exhibits.
  virtual std::optional<std::string> gallery_title() const { return std::nullopt; }
};

}  // namespace residuum
