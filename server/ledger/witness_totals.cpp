#include "server/ledger/witness_totals.hpp"

#include "server/common/log.hpp"
#include "server/ledger/rechecks.hpp"

namespace residuum::server {

void add_to_witness_total(Ledger& ledger, Id user, const WitnessCount& count) {
  ledger.run(
      "INSERT INTO witness_totals VALUES (?1, ?2, ?3) "
      "ON CONFLICT DO UPDATE SET found = found + ?2, expected = expected + ?3",
      {user, count.found, count.expected});
}

void recheck_if_short_of_witnesses(Ledger& ledger, Id user, std::string_view kind) {
  const auto total =
      ledger.row("SELECT found, expected FROM witness_totals WHERE user = ?", {user});
  if (!total || !WitnessCount{total->real(0), total->real(1)}.is_short()) return;
  RecheckRequest request;
  request.user = user;
  request.kind = kind;
  note("User {} has {:.0f} witnesses, where {:.0f} are expected. Rechecks planned: {}", user,
       total->real(0), total->real(1), plan_rechecks(ledger, request).planned);
  ledger.run("DELETE FROM witness_totals WHERE user = ?", {user});
}

}  // namespace residuum::server
