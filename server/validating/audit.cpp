#include "server/validating/audit.hpp"

#include <cmath>

#include "core/base/errors.hpp"
#include "core/platform/child.hpp"
#include "core/platform/random.hpp"
#include "server/common/log.hpp"
#include "server/ledger/retractions.hpp"
#include "server/validating/run_worker.hpp"

namespace residuum::server {
namespace {

// The plain reference shares no fault with the fast code, which may have made both replicas.
// An LL test needs no twin here: the server computes twice before it overrules anyone.
OutcomePtr compute(Project& project, const WorkUnit& unit) {
  platform::Command command =
      project.worker_command({"run", "/dev/stdin", "--disk", "0", "--fast"}, "plain");
  command.input = unit.identity().line();
  command.max_seconds += 10 * unit.work().cost().plain_seconds;
  return result_of(command, unit).outcome;
}

std::vector<WorkUnit> secret_slices(const WorkUnit& unit, double wanted) {
  const std::uint32_t count = unit.work().slice_count();
  std::set<std::uint64_t> chosen;
  while (static_cast<double>(chosen.size()) < std::min<double>(wanted, count))
    chosen.insert(platform::secret_random() % count);
  std::vector<WorkUnit> slices;
  slices.reserve(chosen.size());
  for (const std::uint64_t slice : chosen) slices.push_back(unit.with("slice", slice));
  return slices;
}

// Its levels each take twice as long as the one before.
std::vector<WorkUnit> cheap_part(const WorkUnit& unit, const Settings& settings) {
  const WorkPtr part = unit.work().cheap_part(std::min(1.0, settings.server_check_seconds / 2));
  return part ? std::vector{WorkUnit(part)} : std::vector<WorkUnit>();
}

double plain_seconds(const std::vector<WorkUnit>& units) {
  double seconds = 0;
  for (const WorkUnit& unit : units) seconds += unit.work().cost().plain_seconds;
  return seconds;
}

Claim leave_to_others(Ledger& ledger, const JobRecord& job, const Outcome& outcome,
                      const std::vector<WorkUnit>& checks) {
  // Nobody's word would overturn a prime, so its audit must bring a proof.
  const auto finding = outcome.finding();
  const bool needs_proof = finding && finding->needs_proof;
  Claim claim;
  ledger.atomically([&] {
    claim = add_claim(ledger, job, outcome, ClaimState::kAuditing);
    if (needs_proof) return ask_for_proof(ledger, job, claim);
    for (const WorkUnit& check : checks) plan_check(ledger, claim, check);
  });
  note("{} waits for another user's check", job.name);
  return claim;
}

// True so often, in a way that no volunteer can foresee.
bool by_chance(double share) {
  return std::ldexp(static_cast<double>(platform::secret_random() >> 11), -53) < share;
}

}  // namespace

Claim audit(Project& project, const JobRecord& job, const Outcome& outcome,
            bool is_free_of_collusion) {
  const Settings& settings = project.settings();
  const auto witnessing = outcome.witnessing();
  const bool is_witnessed = witnessing && !witnessing->is_short;
  std::vector<WorkUnit> checks =
      is_witnessed ? cheap_part(job.unit, settings) : secret_slices(job.unit, settings.spot_slices);
  const bool is_suspect = was_retracted(project.ledger(), job.unit, outcome.digest());
  // A test that lacks its proof goes out again in any case.
  const bool is_whole = is_suspect || (checks.empty() && !job.takes_proof && !is_witnessed &&
                                       by_chance(settings.third_user_share));
  if (is_whole) checks = {job.unit};
  if (plain_seconds(checks) > settings.server_check_seconds) {
    if (is_free_of_collusion && !is_suspect)
      return add_claim(project.ledger(), job, outcome, ClaimState::kUpheld);
    return leave_to_others(project.ledger(), job, outcome, checks);
  }
  bool holds = false;
  try {
    holds = std::ranges::all_of(checks, [&](const WorkUnit& check) {
      return supports_claim(job.unit, outcome, check, *compute(project, check)) ||
             supports_claim(job.unit, outcome, check, *compute_twice(project, check));
    });
  } catch (const std::exception& error) {
    if (!is_whole) throw;
    // To put the job off would give it another draw, and most draws ask for no check.
    note("The server cannot check {}: {}", job.name, error.what());
    return leave_to_others(project.ledger(), job, outcome, checks);
  }
  if (!holds) note("The server's spot check has refuted the outcome claimed for {}", job.name);
  return add_claim(project.ledger(), job, outcome,
                   holds ? ClaimState::kUpheld : ClaimState::kRefuted,
                   holds && is_whole ? Basis::kProved : Basis::kAgreed);
}

OutcomePtr compute_twice(Project& project, const WorkUnit& unit) {
  OutcomePtr outcome = compute(project, unit);
  if (compute(project, unit)->digest() != outcome->digest()) {
    throw MachineError("this server computed two different outcomes: its hardware may be failing");
  }
  return outcome;
}

}  // namespace residuum::server
