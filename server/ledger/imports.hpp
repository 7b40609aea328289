// Campaigns that were run as a batch, and how the others pass over their work.
#pragma once

#include "server/ledger/campaigns.hpp"

namespace residuum::server {

// That of the batch with this fingerprint. A new one is paused, and so issues nothing.
Campaign imported_campaign(Ledger& ledger, const std::string& batch, const NewCampaign& wanted);
bool is_imported(Ledger& ledger, const Campaign& campaign);

// The job at that offset which has no result, and which no volunteer has been sent.
std::optional<JobRecord> job_awaiting_import(Ledger& ledger, const Campaign& campaign,
                                             std::int64_t first);
// Whether another outcome of that work stands, or this one was retracted.
bool is_contradicted(Ledger& ledger, const WorkUnit& unit, const Outcome& outcome);
// Finishes it as a trusted account's result would: it can be disputed, and confirms no prime.
void enter_imported(Ledger& ledger, const JobRecord& job, const Outcome& outcome,
                    std::int64_t finished_at);
// Retracts the campaign's outcome of that work if it rests on an import alone, and is not `kept`.
// Says whether it did.
bool retract_imported(Ledger& ledger, const Campaign& campaign, const WorkUnit& unit,
                      const Outcome* kept);

// As next_job(), but first moves the cursor past any work that imported campaigns have done.
std::optional<JobRecord> next_job_past_imports(Ledger& ledger, Campaign campaign);
void repeat_imported_work(Ledger& ledger, const Campaign& campaign);
bool has_passed_over_work(Ledger& ledger, const Campaign& campaign);

}  // namespace residuum::server
