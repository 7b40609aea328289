#include "server/ledger/campaigns.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/work/kind.hpp"
#include "server/ledger/queries.hpp"

namespace residuum::server {

std::unique_ptr<SearchSpace> Campaign::search_space() const {
  return find_kind(kind_name()).search_space(fields);
}

Bounds Campaign::positions(std::int64_t first, std::int64_t stop) const {
  return {origin + static_cast<std::uint64_t>(first),
          origin + static_cast<std::uint64_t>(stop - 1)};
}

std::string Campaign::describe(std::int64_t first, std::int64_t stop) const {
  return (is_list ? "listed " : "") + search_space()->describe(positions(first, stop));
}

Campaign add_campaign(Ledger& ledger, const NewCampaign& wanted) {
  const auto& [campaign, listed, excluded] = wanted;
  if (ledger.row("SELECT 1 FROM campaigns WHERE name = ?", {campaign.name}))
    throw InputError(fmt::format("there is already a campaign named {}", campaign.name));
  const Id id = ledger.integer(
      "INSERT INTO campaigns (name, fields, origin, span, is_list, job_seconds) VALUES (?, ?, ?, "
      "?, ?, ?) RETURNING id",
      {campaign.name, campaign.fields.line(), std::to_string(campaign.origin), campaign.span,
       campaign.is_list, campaign.job_seconds});
  for (const std::uint64_t position : listed)
    ledger.run("INSERT INTO listed VALUES (?, ?)", {id, position - campaign.origin});
  for (const std::uint64_t position : excluded)
    ledger.run("INSERT INTO excluded VALUES (?, ?)", {id, position - campaign.origin});
  return campaign_named(ledger, campaign.name);
}

void set_state(Ledger& ledger, const Campaign& campaign, std::string_view state) {
  ledger.run("UPDATE campaigns SET state = ? WHERE id = ?", {state, campaign.id});
  if (state != "running") return;
  for (const JobRecord& job :
       find_jobs(ledger, "state = 'abandoned' AND campaign = ?", {campaign.id}))
    replace_job(ledger, job, JobState::kFailed, 1);
}

void move_cursor(Ledger& ledger, const Campaign& campaign, std::int64_t cursor) {
  ledger.run("UPDATE campaigns SET cursor = ? WHERE id = ?", {cursor, campaign.id});
}

Id latest_issued_job(Ledger& ledger, const Campaign& campaign) {
  return ledger.integer("SELECT MAX(id) FROM jobs WHERE state = 'issued' AND campaign = ?",
                        {campaign.id});
}

void remove_campaign(Ledger& ledger, const Campaign& campaign) {
  for (const char* table : {"jobs", "listed", "excluded", "imports", "passed_over", "repeating"})
    ledger.run(fmt::format("DELETE FROM {} WHERE campaign = ?", table), {campaign.id});
  ledger.run("DELETE FROM campaigns WHERE id = ?", {campaign.id});
}

std::vector<JobRecord> jobs_of(Ledger& ledger, const Campaign& campaign) {
  return find_jobs(ledger, "campaign = ?", {campaign.id});
}

bool has_replicas(Ledger& ledger, const Campaign& campaign) {
  return ledger
      .row(
          "SELECT 1 FROM jobs WHERE campaign = ? AND (id IN (SELECT job FROM replicas) OR id IN "
          "(SELECT job FROM claims)) LIMIT 1",
          {campaign.id})
      .has_value();
}

std::vector<Bounds> positions_of(Ledger& ledger, const Campaign& campaign) {
  std::vector<Bounds> all;
  const auto add = [&](std::int64_t first, std::int64_t stop) {
    if (first < stop) all.push_back(campaign.positions(first, stop));
  };
  std::int64_t next = 0;
  ledger.each(fmt::format("SELECT place FROM {} WHERE campaign = ? ORDER BY place",
                          campaign.is_list ? "listed" : "excluded"),
              {campaign.id}, [&](const Row& row) {
                const std::int64_t place = row.integer(0);
                campaign.is_list ? add(place, place + 1) : add(next, place);
                next = place + 1;
              });
  if (!campaign.is_list) add(next, campaign.span);
  return all;
}

std::vector<Bounds> finished_positions_of(Ledger& ledger, const Campaign& campaign) {
  std::vector<Bounds> all;
  ledger.each(
      "SELECT first, stop FROM jobs WHERE state = 'done' AND campaign = ? AND first < stop ORDER "
      "BY first",
      {campaign.id},
      [&](const Row& row) { all.push_back(campaign.positions(row.integer(0), row.integer(1))); });
  return all;
}

std::vector<Campaign> all_campaigns(Ledger& ledger) {
  std::vector<Campaign> campaigns;
  for (const Row& row : ledger.rows("SELECT id, name, fields, origin, span, is_list, job_seconds, "
                                    "cursor, state FROM campaigns ORDER BY id")) {
    campaigns.push_back({row.integer(0), row.text(1), Fields::parse_own(row.text(2)),
                         std::stoull(row.text(3)), row.integer(4), row.integer(5) != 0, row.real(6),
                         row.integer(7), row.text(8)});
  }
  return campaigns;
}

Campaign campaign_named(Ledger& ledger, const std::string& name) {
  for (const Campaign& campaign : all_campaigns(ledger)) {
    if (campaign.name == name) return campaign;
  }
  throw InputError(
      fmt::format("no campaign is named {}; see `residuum-admin campaign list`", excerpt(name)));
}

Campaign campaign_with_id(Ledger& ledger, Id id) {
  return campaign_named(ledger,
                        ledger.texts("SELECT name FROM campaigns WHERE id = ?", {id}).at(0));
}

std::optional<JobRecord> next_job(Ledger& ledger, const Campaign& campaign) {
  if (campaign.cursor == campaign.span) return std::nullopt;
  Bounds rest = campaign.positions(campaign.cursor, campaign.span);
  if (campaign.is_list) {
    const std::int64_t place =
        ledger.integer("SELECT MIN(place) FROM listed WHERE campaign = ? AND place >= ?",
                       {campaign.id, campaign.cursor});
    if (place >= campaign.span) return std::nullopt;
    rest = campaign.positions(place, place + 1);
  }
  const auto search_space = campaign.search_space();
  auto chunk = search_space->first_chunk(rest, campaign.job_seconds);
  while (chunk && ledger.row("SELECT 1 FROM excluded WHERE campaign = ? AND place = ?",
                             {campaign.id, chunk->last - campaign.origin})) {
    chunk = chunk->last < rest.max
                ? search_space->first_chunk({chunk->last + 1, rest.max}, campaign.job_seconds)
                : std::nullopt;
  }
  if (!chunk) return std::nullopt;
  return JobRecord{.unit = chunk->unit,
                   .purpose = Purpose::kCampaign,
                   .campaign = campaign.id,
                   .first = campaign.cursor,
                   .stop = static_cast<Id>(chunk->last - campaign.origin + 1)};
}

JobRecord first_job(Ledger& ledger, const Campaign& campaign) {
  if (auto job = next_job(ledger, campaign)) return std::move(*job);
  throw InputError(
      fmt::format("there is no work among the {}", campaign.describe(0, campaign.span)));
}

void plan_any_follow_up(Ledger& ledger, const JobRecord& job, const Outcome& outcome) {
  if (!job.campaign || job.first == job.stop) return;
  const Campaign campaign = campaign_with_id(ledger, *job.campaign);
  const auto unit = campaign.search_space()->follow_up(
      campaign.positions(job.first.value(), job.stop.value()).max, job.unit, outcome);
  if (!unit) return;
  plan_job(ledger, {.unit = *unit,
                    .purpose = Purpose::kCampaign,
                    .campaign = job.campaign,
                    .first = job.first,
                    .stop = job.stop});
  ledger.run("UPDATE jobs SET stop = first WHERE id = ?", {job.id});
}

}  // namespace residuum::server
