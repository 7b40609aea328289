#include "server/recording/status.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "server/boinc/accounts.hpp"
#include "server/boinc/replicas.hpp"
#include "server/boinc/stalls.hpp"
#include "server/boinc/workunits.hpp"
#include "server/ledger/coverage.hpp"
#include "server/ledger/discoveries.hpp"
#include "server/ledger/proofs.hpp"
#include "server/ledger/terms.hpp"
#include "server/report/statements.hpp"

namespace residuum::server {
namespace {

constexpr std::size_t kMaxListed = 20;

Json campaign_status(const Coverage& coverage, const std::vector<Coverage>& all) {
  const Campaign& campaign = coverage.campaign;
  const auto gap_count = std::ranges::count_if(coverage.holes, &Hole::is_gap);
  Json gaps = Json::array();
  for (const Hole& hole : coverage.holes) {
    if (!hole.is_gap() || gaps.size() == kMaxListed) continue;
    gaps.push_back({{"range", campaign.describe(hole.first, hole.stop)}, {"state", hole.cause()}});
  }
  Json bases = Json::object();
  for (const auto& [basis, count] : coverage.jobs_by_basis)
    bases[std::string(name_of(basis))] = count;
  const bool has_bound = coverage.verified_stop > 0;
  return {{"name", campaign.name},
          {"kind", campaign.kind_name()},
          {"state", coverage.standing()},
          {"range", campaign.describe(0, campaign.span)},
          {"share_done", coverage.share_done},
          {"jobs_done", coverage.jobs_done()},
          {"jobs_by_basis", bases},
          {"jobs_open", std::ssize(coverage.holes) - gap_count},
          {"verified", has_bound ? campaign.describe(0, coverage.verified_stop) : "nothing yet"},
          {"verified_through",
           has_bound ? Json(std::to_string(campaign.positions(0, coverage.verified_stop).max))
                     : Json()},
          {"basis", has_bound ? Json(name_of(coverage.basis)) : Json()},
          {"statement", statement_of(coverage, all)},
          {"gap_count", gap_count},
          {"gaps", gaps}};
}

Json campaigns_status(Ledger& ledger) {
  const std::vector<Coverage> all = coverage_of_campaigns(ledger);
  Json list = Json::array();
  for (const Coverage& coverage : all) list.push_back(campaign_status(coverage, all));
  return list;
}

Json failing_proofs(Ledger& ledger, const std::vector<Proof>& waiting) {
  Json list = Json::array();
  for (const Proof& proof : waiting) {
    if (proof.failures == 0 || list.size() == kMaxListed) continue;
    list.push_back({{"job", job_with_id(ledger, proof.job).name},
                    {"failures", proof.failures},
                    {"reason", proof.failure}});
  }
  return list;
}

Json invalid_hosts(Project& project) {
  Accounts accounts(project);
  Json hosts = Json::array();
  for (const auto& [host, user, count] : hosts_with_invalid_results(project))
    hosts.push_back(
        {{"host", host}, {"user", user}, {"name", accounts.name_of(user)}, {"invalid", count}});
  return hosts;
}

Json status_of(Project& project) {
  Ledger& ledger = project.ledger();
  Json queues = Json::object();
  for (const App& app : apps()) queues[app.name] = queue_depth(project, app.name);
  Json discoveries = Json::array();
  for (const Discovery& discovery : all_discoveries(ledger)) {
    discoveries.push_back({{"job", discovery.job},
                           {"what", discovery.what},
                           {"state", name_of(discovery.state)},
                           {"basis", name_of(discovery.basis)},
                           {"released", discovery.is_released}});
  }
  const std::vector<Proof> proofs = proofs_to_fold(ledger);
  return {{"campaigns", campaigns_status(ledger)},
          {"stalls", stalls_of(project)},
          {"queues", queues},
          {"not_yet_issued", count_planned_jobs(ledger)},
          {"other_jobs_open", count_open_jobs_of_no_campaign(ledger)},
          {"proofs_to_fold", proofs.size()},
          {"failing_proofs", failing_proofs(ledger, proofs)},
          {"discoveries", discoveries},
          {"invalid_hosts", invalid_hosts(project)}};
}

std::string shown(const Json& value) {
  return value.is_string() ? value.get<std::string>() : to_line(value);
}

void print_campaign_list(const Json& campaigns) {
  if (campaigns.empty()) fmt::print("No campaigns; see `residuum-admin campaign start --help`\n");
  for (const Json& campaign : campaigns) {
    fmt::print(
        "{} ({}, {}): {}\n  done      {:.2f}%; jobs: {} done, {} open\n  verified  {}{}\n",
        shown(campaign["name"]), shown(campaign["kind"]), shown(campaign["state"]),
        shown(campaign["range"]), 100 * campaign["share_done"].get<double>(),
        shown(campaign["jobs_done"]), shown(campaign["jobs_open"]), shown(campaign["verified"]),
        campaign["basis"].is_null() ? ""
                                    : fmt::format(" ({})\n            {}", shown(campaign["basis"]),
                                                  shown(campaign["statement"])));
    for (const Json& gap : campaign["gaps"])
      fmt::print("  gap       {} ({})\n", shown(gap["range"]), shown(gap["state"]));
    if (campaign["gap_count"] > kMaxListed)
      fmt::print("  {} gaps in all\n", shown(campaign["gap_count"]));
  }
}

}  // namespace

void print_campaigns(Project& project) {
  print_campaign_list(campaigns_status(project.ledger()));
}

void print_status(Project& project, bool as_json) {
  const Json status = status_of(project);
  if (as_json) return fmt::print("{}", to_text(status));
  print_campaign_list(status["campaigns"]);
  if (!status["stalls"].empty()) fmt::print("\nStalled\n");
  for (const Json& stall : status["stalls"]) fmt::print("  {}\n", shown(stall));
  fmt::print("\nJobs with replicas to send\n");
  for (const auto& queue : status["queues"].items())
    fmt::print("  {:<24}{:>8}\n", queue.key(), shown(queue.value()));
  fmt::print(
      "Jobs that wait for the generator: {}\nChecks and other jobs open: {}\nProofs that wait to "
      "be folded: {}\n",
      shown(status["not_yet_issued"]), shown(status["other_jobs_open"]),
      shown(status["proofs_to_fold"]));
  for (const Json& proof : status["failing_proofs"]) {
    fmt::print("  that of {} has failed {} times: {}\n", shown(proof["job"]),
               shown(proof["failures"]), shown(proof["reason"]));
  }
  if (!status["discoveries"].empty()) fmt::print("\nDiscoveries\n");
  for (const Json& discovery : status["discoveries"]) {
    fmt::print("  {}: {} ({}, {}, {})\n", shown(discovery["job"]), shown(discovery["what"]),
               shown(discovery["state"]), shown(discovery["basis"]),
               discovery["released"] == true ? "released" : "not released");
  }
  fmt::print("\nHosts with invalid results{}\n", status["invalid_hosts"].empty() ? ": none" : "");
  for (const Json& host : status["invalid_hosts"]) {
    // Escaped, since a name could hold a terminal's control codes.
    fmt::print("  host {} of user {} {}: {}\n", shown(host["host"]), shown(host["user"]),
               excerpt(host["name"]), shown(host["invalid"]));
  }
}

}  // namespace residuum::server
