#include "server/ledger/coverage.hpp"

#include "server/ledger/intervals.hpp"

namespace residuum::server {
namespace {

// Factoring that a test follows has handed over its positions, and asserts nothing.
Basis weakest_basis_below(Ledger& ledger, const Campaign& campaign, std::int64_t stop) {
  for (const Basis basis : {Basis::kAgreed, Basis::kWitnessed, Basis::kTrusted}) {
    if (ledger.row("SELECT 1 FROM jobs INDEXED BY jobs_by_basis WHERE state = 'done' AND "
                   "campaign = ? AND basis = ? AND first < ? AND first < stop LIMIT 1",
                   {campaign.id, basis, stop}))
      return basis;
  }
  return Basis::kProved;
}

std::int64_t places_in(Ledger& ledger, const std::string& table, const Campaign& campaign,
                       std::int64_t first, std::int64_t stop) {
  return ledger.integer(
      "SELECT COUNT(*) FROM " + table + " WHERE campaign = ? AND place >= ? AND place < ?",
      {campaign.id, first, stop});
}

// `last_jobs` counts the done jobs that no other follows at their positions.
double share_done(Ledger& ledger, const Coverage& coverage, std::int64_t last_jobs) {
  const Campaign& campaign = coverage.campaign;
  const auto share = [](std::int64_t part, std::int64_t all) {
    return static_cast<double>(part) / static_cast<double>(all);
  };
  if (campaign.is_list) {
    const std::int64_t reached = places_in(ledger, "listed", campaign, 0, campaign.cursor);
    return share(reached - std::ssize(coverage.holes),
                 places_in(ledger, "listed", campaign, 0, campaign.span));
  }
  const std::int64_t next = std::min(campaign.cursor, campaign.span - 1);
  if (const auto count =
          campaign.search_space()->job_count(campaign.positions(next, campaign.span))) {
    const auto excluded =
        static_cast<double>(places_in(ledger, "excluded", campaign, next, campaign.span));
    const double to_come = campaign.cursor < campaign.span ? std::max(*count - excluded, 0.0) : 0;
    const auto done = static_cast<double>(last_jobs);
    return done / std::max(done + static_cast<double>(coverage.holes.size()) + to_come, 1.0);
  }
  std::int64_t done = campaign.cursor;
  for (const Hole& hole : coverage.holes) done -= hole.stop - hole.first;
  return share(done, campaign.span);
}

// Returns the number of such jobs.
std::int64_t withhold_new_primes(Ledger& ledger, Coverage& coverage) {
  const std::vector<Row> jobs = ledger.rows(
      "SELECT first, stop, name, basis FROM discoveries d CROSS JOIN jobs j ON j.id = d.job "
      "WHERE needs_proof AND d.state <> 'known' AND NOT (is_released AND d.state = 'confirmed') "
      "AND j.state = 'done' AND campaign = ? AND first < stop",
      {coverage.campaign.id});
  for (const Row& job : jobs) {
    coverage.holes.push_back(
        {job.integer(0), job.integer(1), job.text(2), JobState::kIssued, true});
    --coverage.jobs_by_basis[job.named<Basis>(3)];
  }
  std::ranges::sort(coverage.holes, {}, &Hole::first);
  return std::ssize(jobs);
}

// Work that was passed over stands only while the imported jobs do. Returns about how many jobs it
// would have taken, where each position has one or none.
double add_imported_work(Ledger& ledger, Coverage& coverage, Audience audience) {
  const Campaign& campaign = coverage.campaign;
  const auto space = campaign.search_space();
  double jobs = 0;
  for (const Id id :
       ledger.ids("SELECT DISTINCT source FROM passed_over WHERE campaign = ?", {campaign.id})) {
    Coverage source{campaign_with_id(ledger, id)};
    coverage.imports.push_back(source.campaign);
    source.holes = holes_of(ledger, source.campaign);
    if (audience == Audience::kPublic) withhold_new_primes(ledger, source);
    const auto source_space = source.campaign.search_space();
    for (Hole hole : source.holes) {
      const Offsets met = offsets_meeting(
          campaign, *space,
          source_space->interval_of(source.campaign.positions(hole.first, hole.stop)));
      for (const Row& row : ledger.rows(
               "SELECT MAX(first, ?3), MIN(stop, ?4) FROM passed_over WHERE campaign = ?1 AND "
               "source = ?2 AND first < ?4 AND stop > ?3 AND ?3 < ?4",
               {campaign.id, id, met.first, met.stop})) {
        hole.first = row.integer(0);
        hole.stop = row.integer(1);
        coverage.holes.push_back(hole);
        --jobs;
      }
    }
    ledger.each(
        "SELECT first, stop FROM passed_over WHERE campaign = ? AND source = ?", {campaign.id, id},
        [&](const Row& row) {
          jobs += space->job_count(campaign.positions(row.integer(0), row.integer(1))).value_or(0);
          coverage.jobs_stop = std::max(coverage.jobs_stop, row.integer(1));
        });
  }
  std::ranges::sort(coverage.holes, {}, &Hole::first);
  return std::max(jobs, 0.0);
}

Basis weakest_imported_basis_below(Ledger& ledger, const Campaign& campaign, std::int64_t stop) {
  Basis weakest = Basis::kProved;
  for (const Id id :
       ledger.ids("SELECT DISTINCT source FROM passed_over WHERE campaign = ? AND first < ?",
                  {campaign.id, stop})) {
    const Campaign source = campaign_with_id(ledger, id);
    weakest = std::min(weakest, weakest_basis_below(ledger, source, source.span));
  }
  return weakest;
}

// The campaign was read first, so a job planned since then cannot pass for verified.
Coverage coverage_of(Ledger& ledger, const Campaign& campaign, Audience audience) {
  Coverage coverage{campaign, holes_of(ledger, campaign)};
  std::erase_if(coverage.holes, [&](const Hole& hole) { return hole.first >= campaign.cursor; });
  if (!coverage.holes.empty()) coverage.jobs_stop = coverage.holes.back().stop;
  std::int64_t last_jobs = 0;
  for (const Row& row :
       ledger.rows("SELECT basis, COUNT(*), SUM(first < stop), MAX(stop) FROM jobs INDEXED BY "
                   "jobs_by_basis WHERE state = 'done' AND campaign = ? GROUP BY basis",
                   {campaign.id})) {
    coverage.jobs_by_basis[row.named<Basis>(0)] = row.integer(1);
    last_jobs += row.integer(2);
    coverage.jobs_stop = std::max(coverage.jobs_stop, row.integer(3));
  }
  if (audience == Audience::kPublic) last_jobs -= withhold_new_primes(ledger, coverage);
  last_jobs += std::llround(add_imported_work(ledger, coverage, audience));
  coverage.verified_stop = coverage.holes.empty()
                               ? campaign.cursor
                               : std::min(campaign.cursor, coverage.holes.front().first);
  coverage.excluded =
      campaign.is_list ? 0 : places_in(ledger, "excluded", campaign, 0, coverage.verified_stop);
  coverage.basis = std::min(weakest_basis_below(ledger, campaign, coverage.verified_stop),
                            weakest_imported_basis_below(ledger, campaign, coverage.verified_stop));
  coverage.share_done = share_done(ledger, coverage, last_jobs);
  return coverage;
}

}  // namespace

std::vector<Hole> holes_of(Ledger& ledger, const Campaign& campaign) {
  std::vector<Hole> holes;
  ledger.each(
      "SELECT first, stop, name, state FROM jobs WHERE state IN ('planned', 'issued', 'disputed', "
      "'abandoned') AND campaign = ?1 AND first < stop UNION ALL "
      "SELECT first, stop, name, state FROM jobs INDEXED BY jobs_unsettled "
      "WHERE is_unsettled AND campaign = ?1 AND state = 'done' ORDER BY first",
      {campaign.id}, [&](const Row& row) {
        holes.push_back({row.integer(0), row.integer(1), row.text(2), row.named<JobState>(3)});
      });
  return holes;
}

std::int64_t Coverage::jobs_done() const {
  std::int64_t count = 0;
  for (const auto& entry : jobs_by_basis) count += entry.second;
  return count;
}

std::vector<Coverage> coverage_of_campaigns(Ledger& ledger, Audience audience) {
  std::vector<Coverage> all;
  for (const Campaign& campaign : all_campaigns(ledger))
    all.push_back(coverage_of(ledger, campaign, audience));
  return all;
}

}  // namespace residuum::server
