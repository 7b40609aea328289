#include "server/issuing/generator.hpp"

#include <map>

#include "server/boinc/daemon.hpp"
#include "server/boinc/deadlines.hpp"
#include "server/boinc/kept_uploads.hpp"
#include "server/boinc/targeting.hpp"
#include "server/boinc/workunits.hpp"
#include "server/common/log.hpp"
#include "server/ledger/imports.hpp"
#include "server/ledger/retractions.hpp"
#include "server/ledger/terms.hpp"

namespace residuum::server {
namespace {

void issue(Project& project, const JobRecord& job) {
  Ledger& ledger = project.ledger();
  create_workunit(project, job, parties_of(barred_machines(ledger, job), trusted_accounts(ledger)));
  mark_issued(ledger, job);
  // Its campaign may have been deleted meanwhile.
  if (!find_job(ledger, job.name)) withdraw_workunit(project, job.name);
  note("Issued {}", job.name);
}

class Queues {
 public:
  explicit Queues(Project& project) : project_(project) {}

  bool take_room_for(const JobRecord& job) {
    const std::string app = terms_for(job.unit).app;
    if (!depths_.contains(app)) {
      depths_[app] = queue_depth(project_, app) + planned_for(app);
    }
    if (static_cast<double>(depths_[app]) >= project_.settings().queue_depth) return false;
    ++depths_[app];
    return true;
  }

 private:
  // These are not in BOINC's queue because they failed to be issued.
  std::int64_t planned_for(const std::string& app) {
    return std::ranges::count(jobs_in_state(project_.ledger(), JobState::kPlanned), app,
                              [](const JobRecord& job) { return terms_for(job.unit).app; });
  }

  Project& project_;
  std::map<std::string, std::int64_t> depths_;
};

// The job and the cursor move in one transaction, so that a kill leaves no gap and no duplicate.
std::optional<JobRecord> plan_next(Ledger& ledger, const std::string& name, Queues& queues) {
  std::optional<JobRecord> planned;
  ledger.atomically([&] {
    const Campaign campaign = campaign_named(ledger, name);
    if (campaign.state != "running") return;
    const auto job = next_job_past_imports(ledger, campaign);
    if (job && !queues.take_room_for(*job)) return;
    if (job) planned = plan_job(ledger, *job);
    move_cursor(ledger, campaign, job ? *job->stop : campaign.span);
  });
  return planned;
}

// Campaigns take turns, so that those of one app share its queue. Returns whether it stopped early.
bool top_up(Project& project) {
  constexpr int kMaxRounds = 1000;
  std::vector<Campaign> campaigns = all_campaigns(project.ledger());
  std::erase_if(campaigns,
                [](const Campaign& campaign) { return campaign.cursor == campaign.span; });
  // Whichever has waited longest goes first, or one free place at a time would go to the same one.
  std::ranges::sort(campaigns, {}, [&](const Campaign& campaign) {
    return latest_issued_job(project.ledger(), campaign);
  });
  Queues queues(project);
  for (int round = 0; round < kMaxRounds && !campaigns.empty(); ++round) {
    std::erase_if(campaigns, [&](const Campaign& campaign) {
      const auto job = plan_next(project.ledger(), campaign.name, queues);
      return !job || !attempt(job->name, [&] { issue(project, *job); });
    });
  }
  return !campaigns.empty();
}

}  // namespace

bool generate(Project& project) {
  reconcile_retractions(project.ledger());
  for (const JobRecord& job : jobs_in_state(project.ledger(), JobState::kPlanned)) {
    attempt(job.name, [&] { issue(project, job); });
  }
  for (const JobRecord& job : issued_jobs_of_cancelled_campaigns(project.ledger())) {
    withdraw_workunit(project, job.name);
  }
  attempt("the jobs of trusted accounts", [&] { target_trusted_accounts(project); });
  extend_deadlines(project);
  delete_old_uploads(project);
  return top_up(project);
}

void recover_lost_jobs(Project& project) {
  for (const JobRecord& job : open_jobs(project.ledger())) {
    if (job.state == JobState::kPlanned && !workunit_exists(project, job.name)) continue;
    if (!is_live(project, job.name)) record_failure(project.ledger(), job.name);
  }
}

}  // namespace residuum::server
