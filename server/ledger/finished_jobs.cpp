#include "server/ledger/finished_jobs.hpp"

#include <fmt/format.h>

#include "server/ledger/outcomes.hpp"

namespace residuum::server {
namespace {

void each_job_where(Ledger& ledger, bool has_slices, std::string_view condition,
                    const std::function<void(const FinishedJob&)>& visit) {
  const std::string query = fmt::format(
      "SELECT j.name, purpose, c.name, j.state, finished_at, finder, confirmer, work, {}, j.basis, "
      "(SELECT json_object('all', json_group_array(factor)) FROM extra_factors WHERE job = j.id), "
      "(SELECT description FROM proofs WHERE job = j.id AND state IN ('upheld', 'certified')), "
      "(SELECT is_released AND state = 'confirmed' FROM discoveries WHERE job = j.id), "
      "claims.id, (SELECT shift FROM shifts WHERE job = j.id AND user = finder) "
      "FROM jobs j JOIN claims ON claims.job = j.id AND digest = verdict "
      "LEFT JOIN campaigns c ON c.id = campaign WHERE {} ORDER BY j.id",
      has_slices ? "NULL" : "json_remove(outcome, '$.slices')", condition);
  ledger.each(query, {}, [&](const Row& row) {
    visit({row.text(0), row.named<Purpose>(1), row.text(2), row.named<JobState>(3), row.integer(4),
           row.maybe_id(5), row.maybe_id(6), Fields::parse_own(row.text(7)),
           has_slices ? stored_outcome(ledger, row.integer(13)) : Fields::parse_own(row.text(8)),
           row.named<Basis>(9),
           Fields::parse_own(row.text(10)).require<std::vector<mpz_class>>("all"),
           row.maybe_text(11) ? std::optional(Fields::parse_own(row.text(11))) : std::nullopt,
           row.integer(12) != 0, row.integer(14)});
  });
}

}  // namespace

void each_finished_job(Ledger& ledger, const std::function<void(const FinishedJob&)>& visit) {
  each_job_where(ledger, true, "finished_at IS NOT NULL", visit);
}

void each_standing_result(Ledger& ledger, const std::function<void(const FinishedJob&)>& visit) {
  each_job_where(ledger, false, "j.state = 'done' AND purpose IN ('campaign', 'submitted')", visit);
}

Throughput throughput_between(Ledger& ledger, std::int64_t first, std::int64_t stop) {
  const Row sums = ledger
                       .row(
                           "SELECT TOTAL(credit), COUNT(*) FROM jobs INDEXED BY jobs_by_time "
                           "WHERE state = 'done' AND finished_at >= ? AND finished_at < ?",
                           {first, stop})
                       .value();
  return {sums.real(0), sums.real(1)};
}

std::map<std::int64_t, Throughput> hourly_throughput(Ledger& ledger, Id campaign) {
  std::map<std::int64_t, Throughput> hours;
  ledger.each(
      "SELECT finished_at / 3600 * 3600, TOTAL(credit), COUNT(*) FROM jobs "
      "WHERE state = 'done' AND campaign = ? GROUP BY 1",
      {campaign}, [&](const Row& row) {
        hours[row.integer(0)] = {row.real(1), row.real(2)};
      });
  return hours;
}

}  // namespace residuum::server
