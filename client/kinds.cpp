// The table that gives each kind its job.
#include "client/jobs/mersenne/kinds/kinds.hpp"
#include "client/jobs/clump/clump_job.hpp"
#include "client/jobs/collatz/range/range_job.hpp"
#include "client/jobs/collatz/sweep/sweep_job.hpp"
#include "client/jobs/mersenne/trial/trial_job.hpp"

namespace residuum {

std::span<const JobKind> job_kinds() {
  static const std::vector<JobKind> table = {
      // clang-format off
      mersenne::prp_job_kind(),
      mersenne::ll_job_kind(),
      trial::trial_job_kind(),
      mersenne::pm1_job_kind(),
      mersenne::prp1_job_kind(),
      mersenne::cert_job_kind(),
      collatz::range_job_kind(),
      sweep::sweep_job_kind(),
      clump::clump_job_kind(),
      // clang-format on
  };
  return table;
}

}  // namespace residuum
