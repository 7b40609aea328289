#include "server/validating/verdict.hpp"

#include <algorithm>
#include <set>

namespace residuum::server {
namespace {

constexpr std::size_t kPair = 2;
// To overturn a claim takes more users than the two who made it.
constexpr std::size_t kNeededToOverturn = 3;
// BOINC gives up on a job after eight results, and pays for none.
constexpr std::size_t kMaxCertifiersWithoutProof = 5;

// Each machine of a trusted account counts as a user.
std::size_t users_behind(const Ballot& ballot, const Evidence& evidence) {
  std::set<std::pair<std::int64_t, std::int64_t>> users;
  for (const Ballot& other : evidence.ballots) {
    if (other.digest == ballot.digest && !other.is_barred)
      users.emplace(other.user, other.trusted_host);
  }
  return users.size();
}

Decision accept(const Ballot& ballot, Basis basis, const Evidence& evidence) {
  const bool supports =
      ballot.agrees || (ballot.differs_only_in_residue && evidence.tested.basis != Basis::kAgreed);
  const Effect effect = supports ? Effect::kSupport : Effect::kRefute;
  return {Step::kAccept, ballot.digest, ballot.is_proved_by_cheap_checks ? Basis::kProved : basis,
          evidence.role == Role::kCheck ? effect : Effect::kNone};
}

Decision decide_work(const Evidence& evidence) {
  const bool one_may_do =
      evidence.quorum == 1 && !evidence.takes_proof && evidence.ballots.size() == 1;
  for (const Ballot& ballot : evidence.ballots) {
    const bool does_alone = (one_may_do && ballot.is_unreplicated && !evidence.has_witnesses) ||
                            (evidence.quorum == 1 && ballot.is_witnessed);
    if (ballot.is_disproved || (users_behind(ballot, evidence) < kPair && !does_alone)) continue;
    const auto audit = evidence.audits.find(ballot.digest);
    if (audit == evidence.audits.end()) return {Step::kAudit, ballot.digest};
    if (audit->second.state == ClaimState::kAuditing) return {Step::kWait};
    if (audit->second.state == ClaimState::kUpheld)
      return accept(ballot, audit->second.basis, evidence);
  }
  return {Step::kAskForReplica};
}

// Empty if only a proof can decide the check.
std::optional<std::size_t> users_needed(const Ballot& ballot, const Evidence& evidence) {
  if (evidence.tested.state == ClaimState::kRefuted) return kPair;
  if (ballot.disproves && ballot.is_witnessed && !ballot.is_disproved) return 1;
  // With a quorum of 1 the claim itself is the second opinion; but a proof was asked for.
  if (ballot.agrees) return evidence.quorum == 1 && !evidence.takes_proof ? 1 : kPair;
  const bool yields_only_to_proof =
      evidence.tested.basis != Basis::kAgreed || evidence.tests_new_prime || evidence.takes_proof;
  return yields_only_to_proof ? std::nullopt : std::optional(kNeededToOverturn);
}

Decision decide_check(const Evidence& evidence) {
  std::vector<Ballot> ballots = evidence.ballots;
  std::erase_if(ballots, [](const Ballot& ballot) { return ballot.is_barred; });
  for (const Ballot& ballot : ballots) {
    if (users_needed(ballot, evidence) == 1U) return accept(ballot, Basis::kAgreed, evidence);
  }
  const bool is_disputed =
      evidence.tested.basis == Basis::kAgreed && !std::ranges::all_of(ballots, &Ballot::agrees);
  const Effect effect = is_disputed ? Effect::kDispute : Effect::kNone;
  if (evidence.can_compute && !ballots.empty()) return {.step = Step::kCompute, .effect = effect};
  for (const Ballot& ballot : ballots) {
    const auto needed = users_needed(ballot, evidence);
    if (needed && users_behind(ballot, evidence) >= *needed)
      return accept(ballot, Basis::kAgreed, evidence);
  }
  return {.step = Step::kAskForReplica, .effect = effect};
}

// The prover's accomplices can give the expected hash for a false proof, however many are asked.
// So volunteers' word counts only once nothing depends on it but their own credit.
Decision decide_certificate(const Evidence& evidence) {
  if (evidence.is_proof_open && evidence.takes_proof &&
      evidence.ballots.size() >= kMaxCertifiersWithoutProof)
    return {.step = Step::kWait, .effect = Effect::kGiveUp};
  if (evidence.is_proof_open) return {evidence.takes_proof ? Step::kAskForReplica : Step::kWait};
  for (const Ballot& ballot : evidence.ballots) {
    if (users_behind(ballot, evidence) >= kPair) return accept(ballot, Basis::kAgreed, evidence);
  }
  return {Step::kAskForReplica};
}

}  // namespace

Decision decide(const Evidence& evidence) {
  if (evidence.computed) return accept(*evidence.computed, Basis::kProved, evidence);
  for (const Ballot& ballot : evidence.ballots) {
    const bool needs_second =
        ballot.differs_only_in_residue && users_behind(ballot, evidence) < kPair;
    if (ballot.has_proof && !needs_second) return accept(ballot, Basis::kProved, evidence);
  }
  if (evidence.role == Role::kWork) return decide_work(evidence);
  return evidence.role == Role::kCheck ? decide_check(evidence) : decide_certificate(evidence);
}

}  // namespace residuum::server
