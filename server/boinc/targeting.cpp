#include "server/boinc/targeting.hpp"

#include <fmt/format.h>

#include "server/boinc/hosts.hpp"
#include "server/boinc/states.hpp"
#include "server/common/log.hpp"
#include "server/ledger/terms.hpp"
#include "server/ledger/trust.hpp"

namespace residuum::server {
namespace {

constexpr int kTargetIsUser = 2;
constexpr int kMakeNoReplicas = 2;

// SQL on a result. A late one has a day, since it cannot be reported once it has lost its host.
std::string came_to_nothing() {
  return fmt::format(
      "(outcome IN ({}, {}, {}) OR validate_state = {} OR (outcome = {} AND report_deadline < {}))",
      kClientError, kValidateError, kDetached, kInvalid, kNoReply, now() - kDay);
}

// One that has a replica to send.
struct Workunit {
  Id id = 0;
  std::string name;
  bool needs_gpu = false;
  bool wants_pair = false;
  std::optional<Id> target;
  std::int64_t waits_since = 0;  // For its target, or else for anyone.
  std::set<Id> users = {};       // Who have had a replica, or are barred.
  std::set<Id> busy_users = {};  // Of those, whose replica is in progress or has come back well.
  std::set<Id> hosts = {};
  std::set<Id> failed_hosts = {};  // Of those, whose task came to nothing.

  void add_replica(const Row& row) {
    const auto [user, host, state, outcome] =
        std::tuple(row.integer(6), row.integer(7), row.integer(8), row.integer(9));
    if (state == kUnsent && !target) waits_since = row.integer(10);
    users.insert(user);
    hosts.insert(host);
    if (state == kInProgress || outcome == kSuccess) busy_users.insert(user);
    if (row.integer(11) != 0) failed_hosts.insert(host);
  }
};

std::vector<Workunit> waiting_workunits(Database& boinc) {
  const std::vector<App> all = apps();
  std::vector<Workunit> workunits;
  for (const Row& row : boinc.rows(fmt::format(
           "SELECT w.id, w.name, app.name, wants_pair, target_id, a.create_time, "
           "userid, hostid, server_state, outcome, r.create_time, {} FROM "
           "(SELECT id, name, appid, target_nresults = 2 AND min_quorum = 2 AS wants_pair "
           "FROM workunit w WHERE {} AND {}) w JOIN app ON app.id = w.appid "
           "JOIN result r ON r.workunitid = w.id LEFT JOIN assignment a ON a.workunitid = w.id "
           "ORDER BY w.id",
           came_to_nothing(), kIsOurs, kHasReplicaToSend))) {
    if (workunits.empty() || workunits.back().id != row.integer(0)) {
      const auto app = std::ranges::find(all, row.text(2), &App::name);
      workunits.push_back({row.integer(0), row.text(1), app != all.end() && !app->runs_on_cpus,
                           row.integer(3) != 0, row.maybe_id(4), row.maybe_id(5).value_or(now())});
    }
    workunits.back().add_replica(row);
  }
  return workunits;
}

class Targeter {
 public:
  Targeter(Project& project, TrustedAccounts trusted)
      : ledger_(project.ledger()), boinc_(project.boinc()), trusted_(std::move(trusted)) {
    for (const bool needs_gpu : {false, true}) {
      recent_users_[needs_gpu] = active_users(boinc_, needs_gpu, 1);
      for (const auto& account : trusted_)
        hosts_[{account.first, needs_gpu}] = active_hosts(boinc_, account.first, needs_gpu);
    }
  }

  void steer(const Workunit& workunit) {
    // Then the admin has targeted it, or it is parked.
    if (workunit.target && !workunit.users.contains(*workunit.target)) return;
    if (spare_replica(workunit)) return;
    const std::optional<Id> target = is_for_others(workunit) ? std::nullopt : taker_of(workunit);
    if (target || workunit.target) boinc_.atomically([&] { set_target(workunit, target); });
  }

 private:
  bool spare_replica(const Workunit& workunit) {
    const auto works_alone = [&](Id user) {
      return trusted_.contains(user) && trusted_.at(user) == Trust::kUnreplicated;
    };
    if (!workunit.wants_pair || std::ranges::none_of(workunit.busy_users, works_alone))
      return false;
    // The ledger goes first: BOINC takes a lone replica for the truth unless our script knows.
    const auto job = find_job(ledger_, workunit.name);
    if (!job || !waive_replica(ledger_, *job)) return false;
    boinc_.atomically([&] {
      boinc_.run(
          "UPDATE workunit SET min_quorum = 1, target_nresults = 1, transition_time = ?, "
          "need_validate = EXISTS (SELECT 1 FROM result WHERE workunitid = workunit.id AND "
          "outcome = ? AND validate_state IN (?, ?)) WHERE id = ?",
          {now(), kSuccess, kUnchecked, kInconclusive, workunit.id});
      delete_unsent_replicas(workunit);
    });
    return true;
  }

  // Where other users could take it, they and the trusted account get it by turns, for a day each.
  bool is_for_others(const Workunit& workunit) const {
    const bool has_other_users =
        std::ranges::any_of(recent_users_.at(workunit.needs_gpu),
                            [&](Id user) { return !workunit.users.contains(user); });
    const bool turn_is_over = now() > workunit.waits_since + kDay;
    return has_other_users && workunit.target.has_value() == turn_is_over;
  }

  // A machine whose task came to nothing gets another only if there is no other machine.
  std::optional<Id> taker_of(const Workunit& workunit) {
    for (const bool may_repeat : {false, true}) {
      for (const Id user : workunit.users) {
        if (!trusted_.contains(user)) continue;
        for (const Id host : hosts_.at({user, workunit.needs_gpu})) {
          if (!workunit.hosts.contains(host)) return user;
          if (!may_repeat || !workunit.failed_hosts.contains(host)) continue;
          boinc_.run("UPDATE result SET hostid = 0 WHERE workunitid = ? AND hostid = ? AND " +
                         came_to_nothing(),
                     {workunit.id, host});
          return user;
        }
      }
    }
    return std::nullopt;
  }

  void set_target(const Workunit& workunit, std::optional<Id> user) {
    // Also if it was targeted before: the transitioner may have been making one just then.
    if (user) delete_unsent_replicas(workunit);
    if (user == workunit.target) return;
    boinc_.run("DELETE FROM assignment WHERE workunitid = ?", {workunit.id});
    boinc_.run("UPDATE workunit SET transitioner_flags = ?, transition_time = ? WHERE id = ?",
               {user ? kMakeNoReplicas : 0, now(), workunit.id});
    if (!user) return;
    boinc_.run(
        "INSERT INTO assignment (create_time, target_id, target_type, multi, workunitid, resultid) "
        "VALUES (?, ?, ?, 0, ?, 0)",
        {now(), user, kTargetIsUser, workunit.id});
  }

  void delete_unsent_replicas(const Workunit& workunit) {
    boinc_.run("DELETE FROM result WHERE workunitid = ? AND server_state = ?",
               {workunit.id, kUnsent});
  }

  Ledger& ledger_;
  Database& boinc_;
  TrustedAccounts trusted_;
  // By whether a GPU is needed.
  std::map<bool, std::vector<Id>> recent_users_;
  std::map<std::pair<Id, bool>, std::vector<Id>> hosts_;
};

}  // namespace

void target_trusted_accounts(Project& project) {
  Database& boinc = project.boinc();
  TrustedAccounts trusted = trusted_accounts(project.ledger());
  if (trusted.empty() && !boinc.row("SELECT 1 FROM assignment LIMIT 1")) return;
  // The scheduler goes through all of an account's at each request.
  boinc.run(
      fmt::format("DELETE a FROM assignment a JOIN workunit w ON w.id = workunitid "
                  "WHERE {} AND assimilate_state <> 0",
                  kIsOurs));
  Targeter targeter(project, std::move(trusted));
  for (const Workunit& workunit : waiting_workunits(boinc)) targeter.steer(workunit);
}

}  // namespace residuum::server
