// Decides what becomes of a job, from its evidence alone. docs/validation.md gives the rules and
// their reasons.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/ledger/states.hpp"

namespace residuum::server {

// A replica that has passed the cheap checks.
struct Ballot {
  std::int64_t user = 0;
  std::string digest;
  bool has_proof = false;                  // One that the server has checked to the end.
  bool is_proved_by_cheap_checks = false;  // As a factor is, by the cheap checks.
  bool agrees = false;                     // For a check: whether it agrees with the claim.
  bool differs_only_in_residue = false;    // From the claim. A proof does not vouch for that.
  bool is_barred = false;                  // Its user has a stake in what the job tests.
  std::int64_t trusted_host = 0;           // Only of a trusted account.
  bool is_unreplicated = false;            // Its account may work alone.
  bool is_witnessed = false;               // It has as many witnesses as the work should give.
  bool is_disproved = false;               // Another ballot holds a verified find that it lacks.
  bool disproves = false;                  // It holds one that the tested claim lacks.
};

struct Standing {
  ClaimState state = ClaimState::kUpheld;
  Basis basis = Basis::kAgreed;
};

enum class Role { kWork, kCheck, kCertificate };

struct Evidence {
  Role role = Role::kWork;
  int quorum = 2;
  bool takes_proof = false;
  bool has_witnesses = false;
  std::vector<Ballot> ballots = {};               // In the order of their arrival.
  std::map<std::string, Standing> audits = {};    // Of this job's outcomes, by digest.
  std::optional<Ballot> computed = std::nullopt;  // What the server knows to be true.

  // For a check.
  Standing tested = {};
  bool tests_new_prime = false;
  bool can_compute = false;  // In the time allowed for a dispute.

  // For a certificate.
  bool is_proof_open = false;
};

enum class Step {
  kAskForReplica,
  kWait,     // For other jobs, or for the server's work on a proof.
  kAudit,    // Audit the outcome that has the decision's digest, and then decide again.
  kCompute,  // Run the job on the server, and then decide again.
  kAccept,   // Accept the outcome that has the decision's digest, on its basis.
};

// On the claim that a check tests; or, the last, on the proof that a certificate tests.
enum class Effect { kNone, kDispute, kSupport, kRefute, kGiveUp };

struct Decision {
  Step step = Step::kAskForReplica;
  std::string digest{};
  Basis basis = Basis::kAgreed;
  Effect effect = Effect::kNone;

  bool operator==(const Decision&) const = default;
};

Decision decide(const Evidence& evidence);

}  // namespace residuum::server
