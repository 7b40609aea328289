#include "server/ledger/trust.hpp"

namespace residuum::server {

TrustedAccounts trusted_accounts(Ledger& ledger) {
  TrustedAccounts accounts;
  for (const Row& row : ledger.rows("SELECT user, is_unreplicated FROM trusted_accounts"))
    accounts[row.integer(0)] = row.integer(1) != 0 ? Trust::kUnreplicated : Trust::kReplicated;
  return accounts;
}

void set_trust(Ledger& ledger, Id user, std::optional<Trust> trust) {
  if (trust) {
    ledger.run("REPLACE INTO trusted_accounts VALUES (?, ?)",
               {user, trust == Trust::kUnreplicated});
  } else {
    ledger.run("DELETE FROM trusted_accounts WHERE user = ?", {user});
  }
}

Machine party_of(const Machine& machine, const TrustedAccounts& trusted) {
  return {machine.user, trusted.contains(machine.user) ? machine.host : 0};
}

Machines parties_of(const Machines& machines, const TrustedAccounts& trusted) {
  Machines parties;
  for (const Machine& machine : machines) parties.insert(party_of(machine, trusted));
  return parties;
}

bool waive_replica(Ledger& ledger, const JobRecord& job) {
  // Under BOINC an LL test has no twin, so only a replica shows every error in its arithmetic.
  if (!job.is_research() || job.unit.kind_name() == "ll") return false;
  return ledger.run("UPDATE jobs SET quorum = 1 WHERE id = ? AND verdict IS NULL", {job.id}) > 0;
}

}  // namespace residuum::server
