#include "server/recording/gimps_export.hpp"

#include <set>

#include "core/mersenne/gimps/result_line.hpp"
#include "server/boinc/accounts.hpp"
#include "server/common/log.hpp"
#include "server/ledger/finished_jobs.hpp"

namespace residuum::server {
namespace {

// Replicas may have parted a product of factors in different ways.
std::vector<mpz_class> without_repeats(const std::vector<mpz_class>& found,
                                       const std::vector<mpz_class>& extra) {
  std::set<mpz_class> all(found.begin(), found.end());
  all.insert(extra.begin(), extra.end());
  std::vector<mpz_class> factors;
  mpz_class product = 1;
  for (const mpz_class& factor : all) {
    const mpz_class rest = factor / gcd(factor, product);
    if (rest != 1) factors.push_back(rest);
    product *= rest;
  }
  return factors;
}

}  // namespace

void export_gimps_lines(Project& project) {
  Accounts accounts(project);
  project.boinc();  // Fails now, if it is going to, and not after some output.
  each_standing_result(project.ledger(), [&](const FinishedJob& job) {
    const WorkUnit unit = WorkUnit::parse(job.work);
    Result result{unit, unit.work().read_outcome(job.outcome)};
    result.run = result.run.with("shift", job.shift);
    if (job.proof) result.run = result.run.with("proof", job.proof);
    if (!job.extra_factors.empty())
      result.run =
          result.run.with("factors", without_repeats(result.outcome->factors(), job.extra_factors));
    // Whatever passes such a line on would announce it.
    if (gimps::tells_of_new_prime(result) && !job.is_released)
      return note("{} is left out until it is released", job.name);
    const auto line = gimps::result_line(result, {.time = job.finished_at,
                                                  .user = accounts.name_of(job.finder.value_or(0)),
                                                  .basis = std::string(name_of(job.basis))});
    if (line) fmt::print("{}\n", *line);
  });
}

}  // namespace residuum::server
