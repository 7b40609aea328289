#include "server/issuing/campaign_commands.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "server/boinc/workunits.hpp"
#include "server/issuing/overlap.hpp"
#include "server/ledger/imports.hpp"
#include "server/ledger/terms.hpp"
#include "server/planning/estimate.hpp"

namespace residuum::server {

void start_campaign(Project& project, const CampaignRequest& request) {
  check_campaign_name(request.name);
  const NewCampaign wanted = campaign_for(request);
  const Campaign& campaign = wanted.campaign;
  Ledger& ledger = project.ledger();
  std::optional<JobRecord> first;
  std::vector<Bounds> positions;
  ledger.atomically([&] {
    const Campaign added = add_campaign(ledger, wanted);
    first_job(ledger, added);
    request.may_repeat ? repeat_imported_work(ledger, added) : refuse_overlap(ledger, added);
    first = next_job_past_imports(ledger, added);
    if (!request.dry_run) return;
    positions = positions_of(ledger, added);
    remove_campaign(ledger, added);
  });
  fmt::print("{} {}: {}\n", request.dry_run ? "Would start" : "Started", request.name,
             campaign.describe(0, campaign.span));
  if (!first) return fmt::print("All of its work has been imported\n");
  const Terms terms = terms_for(first->unit);
  fmt::print("Its first job is the {}, under {}, for {:.2f} credits\n", first->unit.work().title(),
             terms.app, terms.credit);
  if (request.dry_run) print_estimate(estimate_of(campaign, positions));
}

void delete_campaign(Project& project, const std::string& name) {
  Ledger& ledger = project.ledger();
  ledger.atomically([&] {
    const Campaign campaign = campaign_named(ledger, name);
    const auto refuse_if = [&](bool has_run) {
      if (has_run)
        throw InputError(fmt::format("volunteers have had jobs of {}. Cancel it instead", name));
    };
    refuse_if(has_replicas(ledger, campaign));
    const std::vector<JobRecord> jobs = jobs_of(ledger, campaign);
    project.boinc().atomically([&] {
      for (const JobRecord& job : jobs) refuse_if(!withdraw_workunit(project, job.name));
    });
    remove_campaign(ledger, campaign);
  });
  fmt::print("{} is deleted\n", name);
}

void set_campaign_state(Project& project, const std::string& name, std::string_view state) {
  Ledger& ledger = project.ledger();
  ledger.atomically([&] { set_state(ledger, campaign_named(ledger, name), state); });
  fmt::print("{} is {}\n", name, state);
}

}  // namespace residuum::server
