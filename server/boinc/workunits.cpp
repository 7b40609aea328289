#include "server/boinc/workunits.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/platform/files.hpp"
#include "server/boinc/states.hpp"
#include "server/boinc/xml.hpp"
#include "server/common/log.hpp"
#include "server/ledger/terms.hpp"

namespace residuum::server {
namespace {

void run_create_work(Project& project, const JobRecord& job, bool parked) {
  std::vector<std::string> inputs;
  const auto stage = [&](const std::string& name, ByteView content) {
    platform::make_folders(project.download_path(name).parent_path());
    platform::write_durably(project.download_path(name), content);
    inputs.push_back(name);
  };
  stage(job.name + ".json", bytes_of(job.unit.identity().text()));
  if (job.certifies) {
    stage(job.name + ".bin",
          platform::read_file(project.start_value_path(*job.certifies, job.unit)));
  }

  const Terms terms = terms_for(job.unit);
  std::vector<std::string> words;
  const auto add = [&](const char* option, const auto& value) {
    words.insert(words.end(), {option, fmt::format("{}", value)});
  };
  add("--appname", terms.app);
  add("--wu_name", job.name);
  add("--wu_template", job.certifies ? "templates/residuum_start_in" : "templates/residuum_in");
  add("--result_template",
      job.takes_proof ? "templates/residuum_proof_out" : "templates/residuum_out");
  add("--min_quorum", job.quorum);
  add("--target_nresults", job.quorum);
  add("--rsc_fpops_est", terms.operations);
  add("--rsc_fpops_bound", terms.max_operations);
  add("--rsc_memory_bound", terms.memory_bytes);
  add("--rsc_disk_bound", terms.disk_bytes);
  add("--delay_bound", terms.deadline_seconds);
  add("--credit", terms.credit);
  add("--command_line", fmt::format("--trickle-seconds {}", project.settings().trickle_seconds));
  constexpr int kNobody = INT32_MAX;
  if (parked) add("--target_user", kNobody);
  words.insert(words.end(), inputs.begin(), inputs.end());
  project.run_tool("create_work", std::move(words));
}

// BOINC has no way to bar a user, but sends nobody a second replica. So the workunit starts out
// parked, gets an unneeded replica in each user's name, and only then is let go.
void bar_and_release(Database& boinc, const std::string& name, const Machines& parties) {
  boinc.atomically([&] {
    const auto parked = boinc.row(
        "SELECT id, appid FROM workunit WHERE name = ? AND transitioner_flags <> 0 FOR UPDATE",
        {name});
    if (!parked) return;
    const Id workunit = parked->integer(0);
    int number = 0;
    for (const auto& [user, host] : parties) {
      // IGNORE gives zeros to the many columns that have no default.
      boinc.run(
          "INSERT IGNORE INTO result (name, create_time, workunitid, appid, userid, hostid, "
          "server_state, outcome, file_delete_state) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
          {fmt::format("{}_{}", name, number++), now(), workunit, parked->integer(1), user, host,
           kOver, kDidNotNeed, kPhaseDone});
    }
    boinc.run("DELETE FROM assignment WHERE workunitid = ?", {workunit});
    boinc.run(
        "UPDATE workunit SET transitioner_flags = 0, transition_time = ?, max_total_results = "
        "max_total_results + ? WHERE id = ?",
        {now(), number, workunit});
  });
}

}  // namespace

void create_workunit(Project& project, const JobRecord& job, const Machines& barred) {
  if (!workunit_exists(project, job.name)) run_create_work(project, job, !barred.empty());
  if (!workunit_exists(project, job.name))
    throw MachineError("create_work made no workunit; run `residuum-admin doctor`");
  bar_and_release(project.boinc(), job.name, barred);
}

bool withdraw_workunit(Project& project, const std::string& name) {
  Database& boinc = project.boinc();
  bool was_sent = false;
  boinc.atomically([&] {
    const Id workunit = boinc.integer("SELECT id FROM workunit WHERE name = ?", {name});
    const std::vector<Row> replicas =
        boinc.rows("SELECT sent_time FROM result WHERE workunitid = ? FOR UPDATE", {workunit});
    was_sent =
        std::ranges::any_of(replicas, [](const Row& replica) { return replica.integer(0) != 0; });
    if (was_sent) return;
    boinc.run("UPDATE result SET server_state = ?, outcome = ? WHERE workunitid = ?",
              {kOver, kDidNotNeed, workunit});
    boinc.run(
        "UPDATE workunit SET error_mask = ?, transition_time = ? WHERE id = ? AND error_mask = 0",
        {kCancelled, now(), workunit});
  });
  return !was_sent;
}

std::int64_t queue_depth(Project& project, const std::string& app) {
  return project.boinc().integer(
      fmt::format("SELECT COUNT(*) FROM workunit w WHERE appid = (SELECT id FROM app WHERE name = "
                  "?) AND {}",
                  kHasReplicaToSend),
      {app});
}

std::set<std::string> jobs_under_way(Project& project) {
  std::set<std::string> names;
  project.boinc().each(
      fmt::format("SELECT name FROM workunit w WHERE {} AND assimilate_state = 0 AND EXISTS "
                  "(SELECT 1 FROM result WHERE workunitid = w.id AND sent_time > 0)",
                  kIsOurs),
      {}, [&](const Row& row) { names.insert(row.text(0)); });
  return names;
}

bool workunit_exists(Project& project, const std::string& name) {
  return project.boinc().integer("SELECT id FROM workunit WHERE name = ?", {name}) != 0;
}

bool is_live(Project& project, const std::string& name) {
  return project.boinc().integer("SELECT id FROM workunit WHERE name = ? AND assimilate_state <> ?",
                                 {name, kPhaseDone}) != 0;
}

WorkUnit read_submitted_work(Project& project, const std::string& name) {
  const auto files = parse_fragment(
      project.boinc().row("SELECT xml_doc FROM workunit WHERE name = ?", {name}).value().text(0));
  const auto path = project.download_path(files.child("file_info").child_value("name"));
  return WorkUnit::parse(Fields::parse(platform::read_file(path, kMaxJsonBytes + 1)));
}

}  // namespace residuum::server
