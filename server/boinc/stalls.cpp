#include "server/boinc/stalls.hpp"

#include <fmt/format.h>

#include "core/base/integer.hpp"
#include "core/platform/network.hpp"
#include "core/platform/users.hpp"
#include "server/boinc/hosts.hpp"
#include "server/boinc/states.hpp"
#include "server/ledger/jobs.hpp"
#include "server/ledger/terms.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;

// BOINC's bin/stop leaves the first file, and its bin/start makes the second.
bool is_stopped(const Project& project) {
  return fs::exists(project.folder() / "stop_daemons") ||
         !fs::exists(project.folder() / fmt::format("run_state_{}.xml", project.option("host")));
}

// The web server's user is known by the scheduler's log, which that user has made.
std::optional<std::string> closed_upload_folder(const Project& project) {
  const fs::path log = project.folder() / ("log_" + platform::host_name()) / "scheduler.log";
  if (!fs::exists(log)) return std::nullopt;
  const platform::User web = platform::owner_of(log);
  const fs::path uploads = project.folder() / project.option("upload_dir");
  for (const fs::path& folder : project.transfer_folders()) {
    const bool takes_uploads = folder == uploads || folder.parent_path() == uploads;
    if (!takes_uploads || !fs::exists(folder) || platform::can_write_in(folder, web)) continue;
    return fmt::format(
        "Apache cannot write upload/: {} is closed to the user {}, who should be in its group",
        folder.string(), web.name);
  }
  return std::nullopt;
}

// Of the jobs with a replica to send, those of which each of these users has had one.
std::int64_t jobs_closed_to(Database& boinc, const App& app, std::vector<Id> users) {
  const std::size_t count = users.size();
  users.push_back(-1);  // SQL has no empty list.
  return boinc.integer(
      fmt::format(
          "SELECT COUNT(DISTINCT workunitid) FROM result r WHERE server_state = ? AND appid "
          "= (SELECT id FROM app WHERE name = ?) AND ? = (SELECT COUNT(DISTINCT userid) "
          "FROM result WHERE workunitid = r.workunitid AND userid IN ({}))",
          fmt::join(users, ", ")),
      {kUnsent, app.name, count});
}

void look_for_hosts(Project& project, std::vector<std::string>& stalls) {
  Database& boinc = project.boinc();
  const std::vector<Id> users = active_users(boinc, false);
  if (users.empty()) {
    stalls.push_back(fmt::format("No host has asked for work in {} days: attach one to {}",
                                 kActiveDays, project.option("master_url")));
    return;
  }
  const std::vector<Id> users_with_gpus = active_users(boinc, true);
  for (const App& app : apps()) {
    const std::vector<Id>& able = app.runs_on_cpus ? users : users_with_gpus;
    const std::int64_t jobs = jobs_closed_to(boinc, app, able);
    if (jobs == 0) continue;
    stalls.push_back(fmt::format(
        "{} {} of {}: {}", with_commas(std::to_string(jobs)), jobs == 1 ? "job" : "jobs", app.name,
        able.empty()
            ? "no attached host can run these: they need a GPU"
            : fmt::format("each needs another account{}, or another machine of one that you "
                          "`trust`",
                          app.runs_on_cpus ? "" : " with a GPU")));
  }
}

}  // namespace

std::vector<std::string> stalls_of(Project& project) {
  if (!has_work_waiting(project.ledger())) return {};
  if (is_stopped(project)) return {"The project is stopped"};
  std::vector<std::string> stalls;
  if (const auto closed = closed_upload_folder(project)) stalls.push_back(*closed);
  look_for_hosts(project, stalls);
  return stalls;
}

}  // namespace residuum::server
