#include "server/hosting/services.hpp"

#include <fmt/format.h>

#include <regex>
#include <thread>

#include "core/base/errors.hpp"
#include "core/platform/clock.hpp"
#include "core/platform/files.hpp"
#include "core/platform/network.hpp"
#include "server/boinc/project.hpp"
#include "server/installing/permissions.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr const char* kMariadb = "/usr/sbin/mariadbd";
constexpr double kMaxWaitSeconds = 120;

bool comes_true(const std::function<bool()>& condition) {
  for (const Stopwatch clock; !condition(); std::this_thread::sleep_for(Seconds(0.2))) {
    if (clock.seconds() > kMaxWaitSeconds) return false;
  }
  return true;
}

Words joined(Words first, const Words& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

// After a reboot a pid file may name any process, so its name and its user must match too.
Words daemon_control(const std::string& action, const fs::path& pid_file, const std::string& name,
                     unsigned user) {
  return {"/sbin/start-stop-daemon",
          action,
          "--oknodo",
          "--pidfile",
          pid_file,
          "--name",
          name,
          "--user",
          std::to_string(user)};
}

void run_here(const Words& words, const std::string& input = "") {
  platform::run_child({.words = words, .folder = "/", .input = input});
}

// BOINC starts no daemon on a host of another name, and the scheduler cannot make its log's folder.
void follow_host_name(const Project& project) {
  const std::string host = platform::host_name();
  share_with_group({project.folder() / ("log_" + host)});
  if (project.option("host") == host) return;
  project.edit_config(
      [&](pugi::xml_node root) { root.child("config").child("host").text().set(host.c_str()); });
}

}  // namespace

Services::Services(const fs::path& project)
    : project_(fs::weakly_canonical(fs::absolute(project))) {}

void Services::become_owner() const {
  if (platform::is_root() && exist()) platform::become(owner());
}

// It gets its name last, so that a failure leaves no half of a database.
void Services::make_database(const std::string& schema) const {
  const std::string account = "boinc@'127.0.0.1'";
  const std::string sql = fmt::format(
      "FLUSH PRIVILEGES;\nCREATE DATABASE boinc;\nCREATE USER {0} IDENTIFIED BY '{1}';\n"
      "GRANT ALL ON boinc.* TO {0};\nUSE boinc;\n{2}",
      account, Project(project_).option("db_passwd"),
      // No user is logged in, so a view would belong to nobody, and could not be read.
      std::regex_replace(schema, std::regex("create view", std::regex::icase),
                         "CREATE DEFINER = " + account + " VIEW"));
  const fs::path partial = platform::temporary_name(database_folder());
  fs::remove_all(partial);
  fs::create_directory(partial);
  fs::permissions(partial, fs::perms::owner_all);
  const Words options = {"--no-defaults", "--datadir=" + partial.string(),
                         "--tmpdir=" + partial.string(), "--character-set-server=utf8mb4"};
  run_here(joined(joined({"/usr/bin/mariadb-install-db"}, options),
                  {"--skip-test-db", "--skip-name-resolve"}));
  run_here(joined(joined({kMariadb}, options), {"--bootstrap"}), sql);
  platform::move_durably(partial, database_folder());
}

void Services::start_database() const {
  run_here(
      joined(database_control("--start"), {"--background", "--startas", kMariadb, "--",
                                           "--defaults-file=" + (folder() / "mariadb.cnf").string(),
                                           "--datadir=" + database_folder().string()}));
  const auto answers = [&] {
    try {
      Project(project_).boinc();
      return true;
    } catch (const MachineError&) {
      return false;
    }
  };
  if (!comes_true(answers)) {
    throw MachineError(fmt::format("the project's MariaDB does not answer: see {}",
                                   (database_folder() / "error.log").string()));
  }
}

void Services::stop_database() const {
  run_here(joined(database_control("--stop"), {"--retry", "TERM/300"}));
}

void Services::start() const {
  platform::act_as(owner(), [&] { platform::remove_file(folder() / "stopped"); });
  start_with("--enable");
}

void Services::keep_running() const {
  if (!are_stopped()) start_with("--cron");
}

void Services::stop() const {
  const Words stop_web = joined(web_control("--stop"), {"--retry", "60"});
  platform::act_as(owner(), [&] {
    platform::write_durably(folder() / "stopped", {});
    const Project project(project_);
    project.run_tool("stop", {});
    // BOINC 8.0.4 does not wait for them.
    if (!comes_true([&] {
          return project.run_tool("status", {"-v"}).find(" locked ") == std::string::npos;
        }))
      throw MachineError("some daemons have not stopped: see `bin/status -v`");
  });
  run_here(stop_web);
  platform::act_as(owner(), [&] { stop_database(); });
}

platform::User Services::owner() const {
  if (!exist()) {
    throw InputError(fmt::format(
        "{} is no project that `residuum-admin create` has made. Name one with --project; for "
        "any other, use BOINC's bin/start and bin/stop",
        project_.string()));
  }
  platform::User found = platform::owner_of(project_);
  if (found.id == 0)
    throw MachineError(fmt::format("{} belongs to root, who must not run it", project_.string()));
  return found;
}

void Services::start_with(const std::string& boinc_option) const {
  const Words start_web = joined(
      web_control("--start"),
      {"--umask", "2", "--startas", "/usr/sbin/apache2", "--", "-f", folder() / "apache.conf"});
  platform::act_as(owner(), [&] {
    follow_host_name(Project(project_));
    start_database();
  });
  run_here(start_web);
  platform::act_as(owner(), [&] { Project(project_).run_tool("start", {boinc_option}); });
}

Words Services::database_control(const std::string& action) const {
  return daemon_control(action, database_folder() / "mariadb.pid", "mariadbd", owner().id);
}

// Root never reads Apache's configuration, since the owner can change it.
Words Services::web_control(const std::string& action) const {
  platform::User user = owner();
  if (user.name == kOwnerName) {
    if (!platform::is_root()) throw InputError("only root can start and stop this project");
    user.id = platform::user_named(kWebUserName).value().id;
  }
  Words words = daemon_control(action, web_folder() / "apache.pid", "apache2", user.id);
  if (!platform::is_root()) return words;
  return joined({"/usr/bin/setpriv", fmt::format("--reuid={}", user.id),
                 fmt::format("--regid={}", user.group), "--clear-groups", "--reset-env",
                 "--inh-caps=+net_bind_service", "--ambient-caps=+net_bind_service"},
                words);
}

}  // namespace residuum::server
