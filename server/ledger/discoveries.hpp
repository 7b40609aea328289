// A discovery is claimed when its job is recorded, and public once the admin releases it. In
// between it is confirmed: a prime by a proof or by the admin's own result, and a record, which the
// server has computed again, by a repeat.
#pragma once

#include "server/ledger/claims.hpp"

namespace residuum::server {

struct Discovery {
  std::string job;
  std::string what;
  DiscoveryState state = DiscoveryState::kClaimed;
  Basis basis = Basis::kAgreed;
  bool is_released = false;
  bool is_notified = false;
  std::optional<Id> finder;
  std::optional<Id> confirmer;
  std::int64_t found_at = 0;

  bool is_public() const { return is_released && state == DiscoveryState::kConfirmed; }
};

// If the claim is news, records that and plans its check.
void note_any_discovery(Ledger& ledger, const JobRecord& job, const Claim& claim,
                        const Outcome& outcome);
void confirm_any_record(Ledger& ledger, const JobRecord& job);
// Confirms it if the claim's basis allows, and else asks for a proof.
void follow_up_any_prime(Ledger& ledger, const JobRecord& job, const Claim& claim);
// For a ledger that was kept under other rules.
void review_claimed_primes(Ledger& ledger);

std::vector<Discovery> all_discoveries(Ledger& ledger);
// Of the state that it has here.
void mark_notified(Ledger& ledger, const Discovery& discovery);
// Throws InputError unless it is confirmed.
void release_discovery(Ledger& ledger, const std::string& job);
// Only for the report of a batch, which has no volunteers to confirm them.
void release_all_discoveries(Ledger& ledger);
// A finding that a higher one has beaten is no discovery of its own, but is news all the same. So
// it waits for the release of one that is at least as high.
bool is_public(Ledger& ledger, Id job, const WorkUnit& unit, const Finding& finding);

}  // namespace residuum::server
