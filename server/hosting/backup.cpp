#include "server/hosting/backup.hpp"

#include <regex>

#include "core/base/errors.hpp"
#include "core/platform/descriptor.hpp"
#include "core/platform/files.hpp"
#include "server/common/log.hpp"
#include "server/hosting/machine.hpp"
#include "server/hosting/project_layout.hpp"
#include "server/hosting/services.hpp"
#include "server/installing/permissions.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCopies = "residuum/backup";
// An archive's last file. Tar says nothing of an archive that was cut between two files.
constexpr const char* kEndMark = "end-of-backup";
constexpr const char* kTar = "/usr/bin/tar";

// The password travels in a private folder, since other users can see a command line.
void run_database_tool(const Project& project, const std::string& program,
                       const std::vector<std::string>& options) {
  const auto quoted = [](const std::string& text) {
    return '"' + std::regex_replace(text, std::regex(R"(["\\])"), R"(\$&)") + '"';
  };
  const std::string host = project.option("db_host");
  const std::size_t colon = host.find(':');
  const fs::path login = project.folder() / kCopies / "login.cnf";
  const std::string text = fmt::format(
      "[client]\nhost={}\nport={}\nuser={}\npassword={}\n", quoted(host.substr(0, colon)),
      colon == std::string::npos ? "0" : host.substr(colon + 1), quoted(project.option("db_user")),
      quoted(project.option("db_passwd")));
  platform::write_durably(login, bytes_of(text));
  make_private({login});
  platform::Command command{
      {"/usr/bin/env", program, "--defaults-file=" + login.string()}, login.parent_path(), kDay};
  command.words.insert(command.words.end(), options.begin(), options.end());
  command.words.push_back(project.option("db_name"));
  platform::run_child(command);
  fs::remove(login);
}

// The ledger goes first: a job that only BOINC knows of is done again, and not lost.
void copy_databases(const fs::path& folder) {
  Project project(folder);
  const fs::path copies = project.folder() / kCopies;
  Ledger& ledger = project.ledger();
  fs::remove_all(copies);
  fs::create_directory(copies);
  make_private({copies});
  ledger.copy_to(copies / project.ledger_path().filename(),
                 copies / project.retractions_path().filename());
  const Services services(folder);
  if (services.are_stopped()) services.start_database();
  run_database_tool(project, "mariadb-dump",
                    {"--single-transaction", "--no-tablespaces", "--result-file=boinc.sql"});
  if (services.are_stopped()) services.stop_database();
  platform::write_durably(copies / kEndMark, {});
}

// Tar exits with 1 if a file changed meanwhile, as uploads do.
void write_archive(const fs::path& folder, const fs::path& file) {
  const fs::path partial = platform::temporary_name(file);
  fs::remove(partial);
  platform::try_to_make_private_file(partial);
  std::vector<std::string> words = {"/bin/sh",
                                    "-c",
                                    R"("$@" || [ $? = 1 ] && sync "$0")",
                                    partial,
                                    kTar,
                                    "--create",
                                    "--file=" + partial.string(),
                                    "--anchored",
                                    "--no-wildcards-match-slash"};
  for (const char* live : {"services/database", "services/web/*", "services/stopped",
                           "residuum/*.sqlite*", "log_*", "pid_*", "tmp_*", "run_state_*"})
    words.push_back(fmt::format("--exclude=./{}", live));
  words.insert(words.end(), {".", fmt::format("--directory={}", kCopies), kEndMark});
  try {
    platform::run_child({words, folder, kDay});
  } catch (const MachineError&) {
    fs::remove(partial);
    throw;
  }
  platform::move_durably(partial, file);
}

// The folder around the copy keeps everyone out until no file in it is root's.
void unpack(const fs::path& file, const fs::path& copy) {
  const fs::path around = copy.parent_path();
  platform::make_folders(around);
  make_private({around});
  fs::create_directory(copy);
  platform::run_child(
      {{kTar, "--extract", "--preserve-permissions", "--no-same-owner", "--file=" + file.string()},
       copy,
       kDay});
  if (!fs::remove(copy / kEndMark))
    throw InputError(file.string() + " is no backup of a project, or was cut short");
  if (!Services(copy).exist()) {
    throw InputError(
        "`create` did not make that project, so restore it by hand: unpack the file, and find its "
        "databases in residuum/backup");
  }
  if (!platform::is_root()) return;
  platform::run_child(
      {{"/bin/chown", "-R", "--no-dereference", fmt::format("{}:", kOwnerName), copy}, "/", kDay});
  fs::permissions(copy, fs::perms::group_read | fs::perms::group_exec, fs::perm_options::add);
  fs::permissions(around, fs::perms::others_exec, fs::perm_options::add);
}

void load_databases(const fs::path& copy, const fs::path& target) {
  relocate(copy, target);
  const Project project(copy);
  const Services services(copy);
  platform::write_durably(services.folder() / "stopped", {});
  services.make_database("");
  services.start_database();
  try {
    run_database_tool(project, "mariadb",
                      {"--abort-source-on-error", "--execute=source boinc.sql"});
  } catch (const MachineError&) {
    services.stop_database();
    throw;
  }
  services.stop_database();
  for (const fs::path& file : {project.ledger_path(), project.retractions_path()})
    fs::rename(copy / kCopies / file.filename(), file);
  make_private(exposed_files(project));
  fs::remove_all(copy / kCopies);
}

void require_same_project(const fs::path& folder, const fs::path& copy) {
  const std::string url = Project(folder).option("master_url");
  if (url == Project(copy).option("master_url")) return;
  throw InputError(fmt::format("{} holds another project, the one at {}", folder.string(), url));
}

// What was found false since the backup must not come back with it.
void carry_over_retractions(const fs::path& folder, const fs::path& copy) {
  const Project old(folder);
  if (fs::exists(old.retractions_path()))
    Project(copy).ledger().add_retractions_from(old.retractions_path());
}

}  // namespace

void back_up(const fs::path& folder, const fs::path& file) {
  const fs::path project = Project(folder).folder();
  const fs::path target = fs::weakly_canonical(fs::absolute(file));
  if (fs::exists(target)) throw InputError(target.string() + " is there already");
  if (!fs::is_directory(target.parent_path()))
    throw InputError("there is no folder " + target.parent_path().string());
  if (target.string().starts_with(project.string() + "/"))
    throw InputError("a backup holds the project's secrets: put it outside the project's folder");
  const platform::Descriptor lock(project, platform::Descriptor::Access::kRead);
  if (!lock.try_to_lock()) throw MachineError("another backup of this project is under way");
  platform::act_as(platform::owner_of(project), [&] { copy_databases(project); });
  write_archive(project, target);
  platform::act_as(platform::owner_of(project), [&] { fs::remove_all(project / kCopies); });
  fmt::print("Wrote {}. It holds the project's keys and passwords\n", target.string());
}

void restore(const fs::path& file, const fs::path& folder, bool needs_no_consent) {
  platform::use_usual_umask();
  const Services services(folder);
  const fs::path target = services.folder().parent_path();
  const fs::path copy = target.string() + ".restoring/project";
  const fs::path aside =
      fmt::format("{}.before-{:%Y%m%d-%H%M%S}", target.string(), fmt::gmtime(now()));
  const bool is_there = fs::exists(target / "config.xml") && services.exist();
  require_fit_machine(target);
  if (!fs::is_regular_file(file)) throw InputError("there is no file " + file.string());
  if (!is_there && fs::exists(target) && !fs::is_empty(target))
    throw InputError(target.string() +
                     " is not empty, and holds no project that `create` has made");

  Changes changes(target);
  add_users(changes);
  changes.add("unpack the backup, and load its databases", [&] {
    fs::remove_all(copy.parent_path());
    try {
      unpack(fs::absolute(file), copy);
      if (is_there) require_same_project(target, copy);
    } catch (const std::exception&) {
      fs::remove_all(copy.parent_path());
      throw;
    }
    platform::act_as(platform::owner_of(copy), [&] { load_databases(copy, target); });
  });
  if (is_there) {
    changes.add(
        fmt::format("stop the project that is there, and move it to {}", aside.string()), [&] {
          services.stop();
          platform::act_as(platform::owner_of(copy), [&] { carry_over_retractions(target, copy); });
          platform::move_durably(target, aside);
        });
  }
  changes.add("start the restored project in " + target.string(), [&] {
    platform::move_durably(copy, target);
    fs::remove(copy.parent_path());
    services.start();
  });
  add_cron_job(target, changes);
  changes.describe("will ");
  if (!needs_no_consent) ask_for_consent();
  changes.carry_out_quietly();
  fmt::print("The project is running at {}\n", Project(target).option("master_url"));
}

}  // namespace residuum::server
