// The states of the ledger's rows. schema.sql explains them.
#pragma once

#include <array>

namespace residuum::server {

enum class Purpose { kCampaign, kSubmitted, kKnown, kCheck };
enum class JobState { kPlanned, kIssued, kDone, kDisputed, kRetracted, kFailed, kAbandoned };
enum class ClaimState { kAuditing, kUpheld, kRefuted };
enum class ProofState {
  kReceived,
  kFolded,
  kCertifying,
  kSuspect,
  kUpheld,
  kForged,
  kUseless,
  kCertified
};
enum class DiscoveryState { kClaimed, kConfirmed, kRetracted, kKnown };
// From the weakest to the strongest.
enum class Basis { kAgreed, kWitnessed, kTrusted, kProved };

constexpr auto names_of(Purpose /*any*/) {
  return std::array{"campaign", "submitted", "known", "check"};
}
constexpr auto names_of(JobState /*any*/) {
  return std::array{"planned", "issued", "done", "disputed", "retracted", "failed", "abandoned"};
}
constexpr auto names_of(ClaimState /*any*/) {
  return std::array{"auditing", "upheld", "refuted"};
}
constexpr auto names_of(ProofState /*any*/) {
  return std::array{"received", "folded", "certifying", "suspect",
                    "upheld",   "forged", "useless",    "certified"};
}
constexpr auto names_of(DiscoveryState /*any*/) {
  return std::array{"claimed", "confirmed", "retracted", "known"};
}
constexpr auto names_of(Basis /*any*/) {
  return std::array{"agreed", "witnessed", "trusted", "proved"};
}

}  // namespace residuum::server
