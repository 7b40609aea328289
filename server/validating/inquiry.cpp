#include "server/validating/inquiry.hpp"

#include "core/mersenne/proofs/cert_work.hpp"
#include "server/ledger/consequences.hpp"
#include "server/ledger/proofs.hpp"
#include "server/ledger/witness_totals.hpp"
#include "server/validating/audit.hpp"

namespace residuum::server {
namespace {

class Inquiry {
 public:
  Inquiry(Project& project, const JobRecord& job, const std::vector<CheckedReplica>& answers)
      : project_(project),
        ledger_(project.ledger()),
        job_(job),
        trusted_(trusted_accounts(ledger_)),
        evidence_{.quorum = job.quorum,
                  .takes_proof = job.takes_proof,
                  .has_witnesses = job.unit.work().has_witnesses()} {
    if (job.tests) gather_for_check();
    if (job.unit.work().input_bytes() > 0) gather_for_certificate();
    for (const Claim& claim : claims_of(ledger_, job))
      evidence_.audits[claim.digest] = {claim.state, claim.basis};
    const Machines barred = job.purpose == Purpose::kCheck
                                ? parties_of(barred_machines(ledger_, job), trusted_)
                                : Machines();
    for (const CheckedReplica& answer : answers) {
      evidence_.ballots.push_back(ballot_for(answer));
      evidence_.ballots.back().is_barred = barred.contains(party_of(answer.machine, trusted_));
      evidence_.ballots.back().is_disproved = std::ranges::any_of(
          answers,
          [&](const CheckedReplica& other) { return other.outcome->disproves(*answer.outcome); });
    }
  }

  Decision conclude() {
    for (;;) {
      Decision decision = decide(evidence_);
      if (decision.effect == Effect::kDispute) dispute(ledger_, *tested_);
      if (decision.effect == Effect::kGiveUp)
        give_up_on(ledger_, proof_of_result(ledger_, job_.certifies.value()));
      if (decision.step == Step::kAudit) {
        const Claim claim = audit(project_, job_, *outcomes_.at(decision.digest),
                                  is_free_of_collusion(decision.digest));
        evidence_.audits[claim.digest] = {claim.state, claim.basis};
      } else if (decision.step == Step::kCompute) {
        take_as_true(compute_twice(project_, job_.unit));
      } else {
        if (decision.step == Step::kAccept) record(decision);
        return decision;
      }
    }
  }

 private:
  void gather_for_check() {
    tested_ = claim_with_id(ledger_, *job_.tests);
    subject_ = job_with_id(ledger_, tested_->job).unit;
    claimed_ = tested_->outcome(ledger_, *subject_);
    const auto finding = claimed_->finding();
    evidence_.role = Role::kCheck;
    evidence_.tested = {tested_->state, tested_->basis};
    evidence_.tests_new_prime =
        finding && finding->needs_proof && tested_->state == ClaimState::kUpheld;
    evidence_.can_compute =
        job_.unit.work().cost().plain_seconds <= project_.settings().server_dispute_seconds;
    if (tested_->state != ClaimState::kRefuted) return;
    if (const OutcomePtr proved = proved_outcome(ledger_, job_.unit)) take_as_true(proved);
  }

  // A restored ledger may know nothing of the proof.
  void gather_for_certificate() {
    evidence_.role = Role::kCertificate;
    if (!job_.certifies) return;
    const Proof proof = proof_of_result(ledger_, *job_.certifies);
    if (!proof.has_certificate(job_.unit)) return;
    evidence_.is_proof_open = proof.is_open();
    if (proof.found_sha3)
      take_as_true(job_.unit.work().read_outcome(Fields().with("sha3", proof.found_sha3)));
  }

  Ballot ballot_for(const CheckedReplica& answer) {
    // A replica's outcome may have a list of witnesses, which the ledger's copy lacks.
    outcomes_.insert_or_assign(answer.digest, answer.outcome);
    Ballot ballot{answer.machine.user, answer.digest};
    if (const auto trust = trusted_.find(ballot.user); trust != trusted_.end()) {
      ballot.trusted_host = answer.machine.host;
      ballot.is_unreplicated = trust->second == Trust::kUnreplicated;
    }
    ballot.has_proof = job_.takes_proof && has_upheld_proof(ledger_, job_, answer.digest);
    ballot.is_proved_by_cheap_checks = answer.outcome->is_proved_by_cheap_checks();
    const auto witnessing = answer.outcome->witnessing();
    ballot.is_witnessed = witnessing && !witnessing->is_short;
    if (!tested_) return ballot;
    ballot.disproves =
        job_.unit.question() == subject_->question() && answer.outcome->disproves(*claimed_);
    ballot.agrees = supports_claim(*subject_, *claimed_, job_.unit, *answer.outcome);
    ballot.differs_only_in_residue =
        ballot.has_proof && !ballot.agrees && claimed_->agrees_with(*answer.outcome);
    return ballot;
  }

  void take_as_true(const OutcomePtr& outcome) {
    evidence_.computed = ballot_for({{}, outcome->digest(), outcome});
  }

  bool is_trusted(const std::string& digest) const {
    return std::ranges::any_of(evidence_.ballots, [&](const Ballot& ballot) {
      return ballot.digest == digest && ballot.trusted_host != 0;
    });
  }

  bool is_free_of_collusion(const std::string& digest) const {
    return is_trusted(digest) && std::ranges::count(evidence_.ballots, digest, &Ballot::digest) > 1;
  }

  // Another thread may have changed the tested claim, and then the rules may be others.
  void record(Decision& decision) {
    ledger_.atomically([&] {
      if (tested_ && claim_with_id(ledger_, tested_->id).basis != tested_->basis) {
        decision = {Step::kWait};
        return;
      }
      const Outcome& outcome = *outcomes_.at(decision.digest);
      accept(ledger_, job_, outcome, decision.basis);
      if (is_trusted(decision.digest)) show_basis(ledger_, job_, Basis::kTrusted);
      count_any_witnesses(decision.digest, outcome);
      if (tested_)
        conclude_check(ledger_, job_, decision.basis, decision.effect == Effect::kSupport);
      if (job_.certifies && decision.basis == Basis::kProved) tell_proof(decision.digest, outcome);
    });
  }

  void count_any_witnesses(const std::string& digest, const Outcome& outcome) {
    const auto ballot = std::ranges::find(evidence_.ballots, digest, &Ballot::digest);
    if (ballot == evidence_.ballots.end() || !ballot->is_witnessed) return;
    show_basis(ledger_, job_, Basis::kWitnessed);
    add_to_witness_total(ledger_, ballot->user, outcome.witnessing().value().count);
  }

  void tell_proof(const std::string& digest, const Outcome& outcome) {
    const Proof proof = proof_of_result(ledger_, *job_.certifies);
    const auto certifier = std::ranges::find(evidence_.ballots, digest, &Ballot::digest);
    if (proof.waits_for(job_.unit) && certifier != evidence_.ballots.end()) {
      compare_with_expected_hash(ledger_, proof, mersenne::sha3_in(outcome), certifier->user);
    }
  }

  Project& project_;
  Ledger& ledger_;
  const JobRecord& job_;
  TrustedAccounts trusted_;
  Evidence evidence_;
  std::map<std::string, OutcomePtr> outcomes_;  // By digest.

  // For a check.
  std::optional<Claim> tested_;
  std::optional<WorkUnit> subject_;
  OutcomePtr claimed_;
};

}  // namespace

Decision reach_decision(Project& project, const JobRecord& job,
                        const std::vector<CheckedReplica>& answers) {
  return Inquiry(project, job, answers).conclude();
}

}  // namespace residuum::server
