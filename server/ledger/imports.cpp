#include "server/ledger/imports.hpp"

#include "server/ledger/consequences.hpp"
#include "server/ledger/coverage.hpp"
#include "server/ledger/intervals.hpp"
#include "server/ledger/queries.hpp"
#include "server/ledger/retractions.hpp"

namespace residuum::server {
namespace {

Intervals verified_by(Ledger& ledger, const Campaign& source, const SearchSpace& space) {
  std::vector<Bounds> between_holes;
  std::int64_t next = 0;
  for (const Hole& hole : holes_of(ledger, source)) {
    if (next < hole.first) between_holes.push_back(source.positions(next, hole.first));
    next = hole.stop;
  }
  if (next < source.cursor) between_holes.push_back(source.positions(next, source.cursor));
  return intersection(intervals_of(between_holes, space),
                      intervals_of(positions_of(ledger, source), space));
}

struct ImportedWork {
  Interval interval;
  Id source = 0;
};

// Of that subject, in the order of their beginnings.
std::vector<ImportedWork> imported_work(Ledger& ledger, const std::string& subject) {
  std::vector<ImportedWork> all;
  for (const Id id : ledger.ids("SELECT campaign FROM imports")) {
    const Campaign source = campaign_with_id(ledger, id);
    const auto space = source.search_space();
    if (space->subject() != subject) continue;
    for (const Interval& interval : verified_by(ledger, source, *space))
      all.push_back({interval, id});
  }
  std::ranges::sort(all, [](const ImportedWork& a, const ImportedWork& b) {
    return a.interval.first < b.interval.first;
  });
  return all;
}

}  // namespace

Campaign imported_campaign(Ledger& ledger, const std::string& batch, const NewCampaign& wanted) {
  const auto own_id = [&] {
    return ledger.integer("SELECT campaign FROM imports WHERE batch = ?", {batch});
  };
  ledger.atomically([&] {
    if (own_id() != 0) return;
    const Campaign added = add_campaign(ledger, wanted);
    set_state(ledger, added, "paused");
    // So what other campaigns rest on is always a job of this one.
    repeat_imported_work(ledger, added);
    ledger.run("INSERT INTO imports VALUES (?, ?)", {added.id, batch});
  });
  return campaign_with_id(ledger, own_id());
}

bool is_imported(Ledger& ledger, const Campaign& campaign) {
  return ledger.row("SELECT 1 FROM imports WHERE campaign = ?", {campaign.id}).has_value();
}

std::optional<JobRecord> job_awaiting_import(Ledger& ledger, const Campaign& campaign,
                                             std::int64_t first) {
  const std::vector<JobRecord> jobs = find_jobs(
      ledger,
      "state IN ('planned', 'abandoned') AND campaign = ? AND first = ? AND first < stop AND NOT "
      "EXISTS (SELECT 1 FROM claims WHERE job = jobs.id)",
      {campaign.id, first});
  return jobs.empty() ? std::nullopt : std::optional(jobs.front());
}

bool is_contradicted(Ledger& ledger, const WorkUnit& unit, const Outcome& outcome) {
  const std::string digest = outcome.digest();
  return standing_digest(ledger, unit).value_or(digest) != digest ||
         was_retracted(ledger, unit, digest);
}

void enter_imported(Ledger& ledger, const JobRecord& job, const Outcome& outcome,
                    std::int64_t finished_at) {
  const Claim claim = add_claim(ledger, job, outcome, ClaimState::kUpheld);
  // A job that takes a proof would be issued again for want of it.
  ledger.run("UPDATE jobs SET verdict = ?, takes_proof = 0 WHERE id = ?", {claim.digest, job.id});
  show_basis(ledger, job, Basis::kTrusted);
  record_success(ledger, job_with_id(ledger, job.id));
  ledger.run("UPDATE jobs SET finished_at = MIN(finished_at, ?) WHERE id = ?",
             {finished_at, job.id});
}

bool retract_imported(Ledger& ledger, const Campaign& campaign, const WorkUnit& unit,
                      const Outcome* kept) {
  for (const JobRecord& job : jobs_on(ledger, unit,
                                      "state = 'done' AND basis = 'trusted' AND NOT EXISTS (SELECT "
                                      "1 FROM replicas WHERE job = jobs.id)")) {
    if (job.campaign != campaign.id || (kept != nullptr && job.verdict == kept->digest())) continue;
    retract(ledger, job);
    // Or else the project would issue it.
    const auto heir = job_awaiting_import(ledger, campaign, job.first.value());
    if (heir && campaign.state == "paused") set_state(ledger, *heir, JobState::kAbandoned);
    return true;
  }
  return false;
}

std::optional<JobRecord> next_job_past_imports(Ledger& ledger, Campaign campaign) {
  if (campaign.cursor == campaign.span ||
      ledger.row("SELECT 1 FROM repeating WHERE campaign = ?", {campaign.id}))
    return next_job(ledger, campaign);
  const auto space = campaign.search_space();
  const mpz_class reached = space->interval_of(campaign.positions(0, campaign.cursor + 1)).stop;
  for (const auto& [interval, source] : imported_work(ledger, space->subject())) {
    if (interval.stop < reached) continue;
    const Offsets done = offsets_within(campaign, *space, interval);
    Campaign before = campaign;
    before.span = std::max(done.first, campaign.cursor);
    if (before.span >= done.stop) continue;
    if (auto job = next_job(ledger, before)) return job;
    ledger.run("INSERT INTO passed_over VALUES (?, ?, ?, ?)",
               {campaign.id, before.span, done.stop, source});
    campaign.cursor = done.stop;
    move_cursor(ledger, campaign, campaign.cursor);
  }
  return next_job(ledger, campaign);
}

void repeat_imported_work(Ledger& ledger, const Campaign& campaign) {
  ledger.run("INSERT INTO repeating VALUES (?)", {campaign.id});
}

bool has_passed_over_work(Ledger& ledger, const Campaign& campaign) {
  return ledger.row("SELECT 1 FROM passed_over WHERE campaign = ? LIMIT 1", {campaign.id})
      .has_value();
}

}  // namespace residuum::server
