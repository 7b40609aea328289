#include "server/validating/verdict.hpp"

#include <gmock/gmock.h>

namespace residuum::server {
namespace {

using enum Step;
using enum Basis;
using enum Effect;

// For a check, "yes" bears out the claim.
Ballot by(int user, const std::string& digest) {
  return {.user = user, .digest = digest, .agrees = digest == "yes"};
}

Ballot with(Ballot ballot, bool Ballot::*flag) {
  ballot.*flag = true;
  return ballot;
}

std::vector<Ballot> users(int count, const std::string& digest) {
  std::vector<Ballot> ballots;
  for (int user = 1; user <= count; ++user) ballots.push_back(by(user, digest));
  return ballots;
}

struct Case {
  const char* name;
  Evidence evidence;
  Decision decision;
};

void expect_verdicts(Role role, std::vector<Case> table) {
  for (Case& row : table) {
    row.evidence.role = role;
    EXPECT_EQ(decide(row.evidence), row.decision) << row.name;
  }
}

TEST(Decision, OnWork) {
  const Ballot factor = with(by(1, "a"), &Ballot::is_proved_by_cheap_checks);
  expect_verdicts(
      Role::kWork,
      {{"no replica", {}, {kAskForReplica}},
       {"one user", {.ballots = users(1, "a")}, {kAskForReplica}},
       {"one user twice", {.ballots = {by(1, "a"), by(1, "a")}}, {kAskForReplica}},
       {"two differ", {.ballots = {by(1, "a"), by(2, "b")}}, {kAskForReplica}},
       {"a pair", {.ballots = users(2, "a")}, {kAudit, "a"}},
       {"under audit",
        {.ballots = users(2, "a"), .audits = {{"a", {ClaimState::kAuditing}}}},
        {kWait}},
       {"audited", {.ballots = users(2, "a"), .audits = {{"a", {}}}}, {kAccept, "a", kAgreed}},
       {"audited whole by the server",
        {.ballots = users(2, "a"), .audits = {{"a", {ClaimState::kUpheld, kProved}}}},
        {kAccept, "a", kProved}},
       {"a factor",
        {.ballots = {factor, by(2, "a")}, .audits = {{"a", {}}}},
        {kAccept, "a", kProved}},
       {"refuted",
        {.ballots = users(9, "a"), .audits = {{"a", {ClaimState::kRefuted}}}},
        {kAskForReplica}},
       {"a second pair",
        {.ballots = {by(1, "a"), by(2, "a"), by(3, "b"), by(4, "b")},
         .audits = {{"a", {ClaimState::kRefuted}}}},
        {kAudit, "b"}},
       {"a proof against a pair",
        {.ballots = {by(1, "a"), by(2, "a"), with(by(3, "b"), &Ballot::has_proof)}},
        {kAccept, "b", kProved}}});
}

TEST(Decision, OnTheWorkOfATrustedAccount) {
  const auto on = [](int host, const std::string& digest = "a") {
    return Ballot{.user = 1, .digest = digest, .trusted_host = host};
  };
  const Ballot alone = with(on(1), &Ballot::is_unreplicated);
  expect_verdicts(
      Role::kWork,
      {{"one machine", {.quorum = 1, .ballots = {on(1)}}, {kAskForReplica}},
       {"one machine twice", {.ballots = {on(1), on(1)}}, {kAskForReplica}},
       {"two machines differ", {.ballots = {on(1), on(2, "b")}}, {kAskForReplica}},
       {"two machines", {.ballots = {on(1), on(2)}}, {kAudit, "a"}},
       {"unreplicated", {.quorum = 1, .ballots = {alone}}, {kAudit, "a"}},
       {"where a replica is due", {.ballots = {alone}}, {kAskForReplica}},
       {"where a proof is due",
        {.quorum = 1, .takes_proof = true, .ballots = {alone}},
        {kAskForReplica}},
       {"against another user", {.quorum = 1, .ballots = {alone, by(2, "b")}}, {kAskForReplica}},
       {"refuted",
        {.quorum = 1, .ballots = {alone}, .audits = {{"a", {ClaimState::kRefuted}}}},
        {kAskForReplica}}});
}

TEST(Decision, OnACheck) {
  const Decision disputed{.step = kAskForReplica, .effect = kDispute};
  const Ballot other_residue =
      with(with(by(1, "no"), &Ballot::has_proof), &Ballot::differs_only_in_residue);
  const Standing proved{ClaimState::kUpheld, kProved};
  expect_verdicts(
      Role::kCheck,
      {{"one agrees",
        {.quorum = 1, .ballots = users(1, "yes")},
        {kAccept, "yes", kAgreed, kSupport}},
       {"he is barred",
        {.quorum = 1, .ballots = {with(by(1, "yes"), &Ballot::is_barred)}, .can_compute = true},
        {kAskForReplica}},
       {"he may have guessed", {.ballots = users(1, "yes")}, {kAskForReplica}},
       {"he owes a proof",
        {.quorum = 1, .takes_proof = true, .ballots = users(1, "yes")},
        {kAskForReplica}},
       {"two owe one",
        {.quorum = 1, .takes_proof = true, .ballots = users(2, "yes")},
        {kAccept, "yes", kAgreed, kSupport}},
       {"a proof agrees",
        {.ballots = {with(by(1, "yes"), &Ballot::has_proof)}},
        {kAccept, "yes", kProved, kSupport}},
       {"a proof differs",
        {.ballots = {with(by(1, "no"), &Ballot::has_proof)}, .tests_new_prime = true},
        {kAccept, "no", kProved, kRefute}},
       {"only its residue does", {.ballots = {other_residue}}, disputed},
       {"and a second user has that",
        {.ballots = {other_residue, by(2, "no")}},
        {kAccept, "no", kProved, kRefute}},
       {"against another proof",
        {.ballots = {other_residue, by(2, "no")}, .tested = proved},
        {kAccept, "no", kProved, kSupport}},
       {"two differ", {.quorum = 1, .ballots = users(2, "no")}, disputed},
       {"three differ",
        {.quorum = 1, .ballots = users(3, "no")},
        {kAccept, "no", kAgreed, kRefute}},
       {"from a prime", {.ballots = users(9, "no"), .tests_new_prime = true}, disputed},
       {"without the proof", {.takes_proof = true, .ballots = users(9, "no")}, disputed},
       {"from what is proved", {.ballots = users(9, "no"), .tested = proved}, {kAskForReplica}},
       {"from what is trusted",
        {.ballots = users(9, "no"), .tested = {ClaimState::kUpheld, kTrusted}},
        {kAskForReplica}},
       {"from what is refuted",
        {.ballots = users(2, "no"), .tested = {ClaimState::kRefuted}},
        {kAccept, "no", kAgreed, kRefute}},
       {"the server can tell",
        {.ballots = users(3, "no"), .can_compute = true},
        {.step = kCompute, .effect = kDispute}},
       {"it has",
        {.ballots = users(3, "no"), .computed = by(0, "yes")},
        {kAccept, "yes", kProved, kSupport}}});
}

TEST(Decision, OnACertificate) {
  expect_verdicts(
      Role::kCertificate,
      {{"many agree",
        {.takes_proof = true, .ballots = users(4, "a"), .is_proof_open = true},
        {kAskForReplica}},
       {"one proves",
        {.takes_proof = true,
         .ballots = {with(by(1, "a"), &Ballot::has_proof)},
         .is_proof_open = true},
        {kAccept, "a", kProved}},
       {"issued by 1.0.0", {.ballots = users(9, "a"), .is_proof_open = true}, {kWait}},
       {"since run", {.ballots = users(2, "a"), .computed = by(0, "b")}, {kAccept, "b", kProved}},
       {"none can",
        {.takes_proof = true, .ballots = users(5, "a"), .is_proof_open = true},
        {.step = kWait, .effect = kGiveUp}},
       {"no longer needed", {.ballots = users(2, "a")}, {kAccept, "a", kAgreed}}});
}

}  // namespace
}  // namespace residuum::server
