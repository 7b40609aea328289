// Accounts that the admin vouches for. Each of their machines counts as a user of its own.
#pragma once

#include <map>
#include <set>

#include "server/ledger/jobs.hpp"

namespace residuum::server {

enum class Trust { kReplicated, kUnreplicated };
using TrustedAccounts = std::map<Id, Trust>;

struct Machine {
  Id user = 0;
  Id host = 0;

  auto operator<=>(const Machine&) const = default;
};

using Machines = std::set<Machine>;

TrustedAccounts trusted_accounts(Ledger& ledger);
// Nothing takes the trust back.
void set_trust(Ledger& ledger, Id user, std::optional<Trust> trust);

// Who answers for the machine's work: itself if it is trusted, and else its user, with host 0.
Machine party_of(const Machine& machine, const TrustedAccounts& trusted);
Machines parties_of(const Machines& machines, const TrustedAccounts& trusted);

// Gives a job a quorum of 1 if an unreplicated account may do it alone. Returns whether it has
// that.
bool waive_replica(Ledger& ledger, const JobRecord& job);

}  // namespace residuum::server
