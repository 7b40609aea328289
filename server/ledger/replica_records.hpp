// What volunteers have returned, as the ledger keeps it once BOINC has purged its own rows.
#pragma once

#include "server/ledger/jobs.hpp"

namespace residuum::server {

struct ReplicaRecord {
  Id result = 0;
  Id user = 0;
  Id host = 0;
  std::int64_t version = 0;
  std::int64_t received_at = 0;
  std::string file_name;
  std::optional<std::string> digest;  // Nothing if it failed the cheap checks.
};

void record_replica(Ledger& ledger, const JobRecord& job, const ReplicaRecord& record);
bool is_recorded(Ledger& ledger, const JobRecord& job, Id result);
std::optional<ReplicaRecord> find_replica_record(Ledger& ledger, const JobRecord& job,
                                                 const std::string& file_name);
// Whether it passed the cheap checks, is not refuted, and is not against the job's verdict.
bool may_be_right(Ledger& ledger, const JobRecord& job, Id result);
std::vector<ReplicaRecord> replica_records_of(Ledger& ledger, const JobRecord& job);
// What each right replica earns.
double credit_of(Ledger& ledger, const JobRecord& job);

void record_extra_factor(Ledger& ledger, const JobRecord& job, const mpz_class& factor);
void record_shift(Ledger& ledger, const JobRecord& job, Id user, std::int64_t shift);

// Of a replica that is still out: the last fraction that its host reported, or zero.
double last_progress(Ledger& ledger, Id result);
void record_progress(Ledger& ledger, Id result, double fraction);

}  // namespace residuum::server
