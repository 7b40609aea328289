// A campaign is a kind of work over a range, or a list, of positions.
#pragma once

#include "core/work/search_space.hpp"
#include "server/ledger/jobs.hpp"

namespace residuum::server {

struct Campaign {
  Id id = 0;
  std::string name;
  Fields fields;
  std::uint64_t origin = 0;
  std::int64_t span = 0;
  bool is_list = false;
  double job_seconds = 0;
  std::int64_t cursor = 0;
  std::string state = "running";

  std::string kind_name() const { return fields.peek<std::string>("kind").value(); }
  std::unique_ptr<SearchSpace> search_space() const;
  // Of the offsets from `first` up to, not including, `stop`.
  Bounds positions(std::int64_t first, std::int64_t stop) const;
  std::string describe(std::int64_t first, std::int64_t stop) const;
};

struct NewCampaign {
  Campaign campaign;
  // Positions within it.
  std::vector<std::uint64_t> listed = {};
  std::vector<std::uint64_t> excluded = {};
};

// Throws InputError if its name is taken.
Campaign add_campaign(Ledger& ledger, const NewCampaign& wanted);
// Setting it running also gives its abandoned jobs another try.
void set_state(Ledger& ledger, const Campaign& campaign, std::string_view state);
void move_cursor(Ledger& ledger, const Campaign& campaign, std::int64_t cursor);
// With its jobs, for none of which a replica may have come back.
void remove_campaign(Ledger& ledger, const Campaign& campaign);
// Zero if it has none out.
Id latest_issued_job(Ledger& ledger, const Campaign& campaign);

std::vector<JobRecord> jobs_of(Ledger& ledger, const Campaign& campaign);
bool has_replicas(Ledger& ledger, const Campaign& campaign);
// In order: all of its positions, less those that it leaves out.
std::vector<Bounds> positions_of(Ledger& ledger, const Campaign& campaign);
// In order: those for which it has a finished job, and any between that it leaves out.
std::vector<Bounds> finished_positions_of(Ledger& ledger, const Campaign& campaign);

std::vector<Campaign> all_campaigns(Ledger& ledger);
// Throws InputError.
Campaign campaign_named(Ledger& ledger, const std::string& name);
Campaign campaign_with_id(Ledger& ledger, Id id);

// The job that starts at the cursor, not yet in the ledger. Nothing if no work is left.
std::optional<JobRecord> next_job(Ledger& ledger, const Campaign& campaign);
// For a new campaign. Throws InputError if it has no work.
JobRecord first_job(Ledger& ledger, const Campaign& campaign);

// For a job that has just been done. A follow-up takes over its positions.
void plan_any_follow_up(Ledger& ledger, const JobRecord& job, const Outcome& outcome);

}  // namespace residuum::server
