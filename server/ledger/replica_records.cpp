#include "server/ledger/replica_records.hpp"

namespace residuum::server {
namespace {

// The ledger holds only the end of a file's name, after the job's.
std::string suffix_of(const std::string& file_name, const JobRecord& job) {
  return file_name.substr(job.name.size());
}

}  // namespace

void record_replica(Ledger& ledger, const JobRecord& job, const ReplicaRecord& record) {
  ledger.run("REPLACE INTO replicas VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
             {job.id, record.result, record.user, record.host, record.version, record.received_at,
              suffix_of(record.file_name, job), record.digest});
}

bool is_recorded(Ledger& ledger, const JobRecord& job, Id result) {
  return ledger.row("SELECT 1 FROM replicas WHERE job = ? AND result = ?", {job.id, result})
      .has_value();
}

std::optional<ReplicaRecord> find_replica_record(Ledger& ledger, const JobRecord& job,
                                                 const std::string& file_name) {
  for (const ReplicaRecord& record : replica_records_of(ledger, job)) {
    if (suffix_of(record.file_name, job) == suffix_of(file_name, job)) return record;
  }
  return std::nullopt;
}

bool may_be_right(Ledger& ledger, const JobRecord& job, Id result) {
  return ledger.integer(
             "SELECT digest = IFNULL(?, digest) AND digest NOT IN (SELECT digest FROM claims WHERE "
             "job = r.job AND state = 'refuted') FROM replicas r WHERE job = ? AND result = ?",
             {job.verdict, job.id, result}) != 0;
}

std::vector<ReplicaRecord> replica_records_of(Ledger& ledger, const JobRecord& job) {
  std::vector<ReplicaRecord> all;
  ledger.each(
      "SELECT result, user, host, version, received_at, upload, digest FROM replicas WHERE job = ?",
      {job.id}, [&](const Row& row) {
        all.push_back({row.integer(0), row.integer(1), row.integer(2), row.integer(3),
                       row.integer(4), job.name + row.text(5), row.maybe_text(6)});
      });
  return all;
}

double credit_of(Ledger& ledger, const JobRecord& job) {
  return ledger.row("SELECT credit FROM jobs WHERE id = ?", {job.id}).value().real(0);
}

void record_extra_factor(Ledger& ledger, const JobRecord& job, const mpz_class& factor) {
  ledger.run("INSERT OR IGNORE INTO extra_factors VALUES (?, ?)", {job.id, factor.get_str()});
}

void record_shift(Ledger& ledger, const JobRecord& job, Id user, std::int64_t shift) {
  ledger.run("REPLACE INTO shifts VALUES (?, ?, ?)", {job.id, user, shift});
}

double last_progress(Ledger& ledger, Id result) {
  const auto last = ledger.row("SELECT fraction FROM progress WHERE result = ?", {result});
  return last ? last->real(0) : 0;
}

void record_progress(Ledger& ledger, Id result, double fraction) {
  ledger.run("REPLACE INTO progress VALUES (?, ?)", {result, fraction});
}

}  // namespace residuum::server
