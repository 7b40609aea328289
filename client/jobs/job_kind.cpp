#include "client/jobs/job_kind.hpp"

#include <algorithm>

namespace residuum {

const JobKind& job_kind_named(std::string_view name) {
  const auto found = std::ranges::find(job_kinds(), name, &JobKind::name);
  if (found == job_kinds().end()) throw std::logic_error("a kind has no job");
  return *found;
}

JobSettings narrowed_to(const WorkUnit& unit, JobSettings settings) {
  if (!job_kind_named(unit.kind_name()).has_transforms) {
    settings.transform.reset();
    settings.length.reset();
  }
  return settings;
}

std::unique_ptr<Job> make_job(const WorkUnit& unit, const JobSettings& settings) {
  const JobKind& kind = job_kind_named(unit.kind_name());
  if (!kind.has_transforms && (settings.transform || settings.length)) {
    throw InputError("--transform and --length are for Mersenne work, not for a search");
  }
  if (settings.input.has_value() != (unit.work().input_bytes() > 0)) {
    throw InputError(settings.input ? "--input is for work that has a start value"
                                    : "the work needs its start value; name the file with --input");
  }
  return kind.make(unit, settings);
}

}  // namespace residuum
