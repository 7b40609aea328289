// The command line of `residuum-admin`.
#include "core/platform/child.hpp"
#include "core/platform/command_line.hpp"
#include "server/batch/import.hpp"
#include "server/boinc/daemon.hpp"
#include "server/commands/batch_commands.hpp"
#include "server/commands/campaign_options.hpp"
#include "server/hosting/backup.hpp"
#include "server/hosting/create.hpp"
#include "server/hosting/services.hpp"
#include "server/installing/doctor.hpp"
#include "server/installing/install.hpp"
#include "server/installing/trusting.hpp"
#include "server/issuing/campaign_commands.hpp"
#include "server/issuing/generator.hpp"
#include "server/issuing/own_results.hpp"
#include "server/ledger/discoveries.hpp"
#include "server/ledger/rechecks.hpp"
#include "server/ledger/retractions.hpp"
#include "server/recording/assimilator.hpp"
#include "server/recording/export.hpp"
#include "server/recording/gimps_export.hpp"
#include "server/recording/status.hpp"
#include "server/site/publisher.hpp"
#include "server/site/report.hpp"
#include "server/validating/folding.hpp"
#include "server/validating/hooks.hpp"
#include "server/validating/result_files.hpp"
#include "server/validating/validate.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* kExamples = R"(Examples, all but the first from the project's folder:
  residuum-admin create /srv/residuum --url http://example.org/
  residuum-admin campaign start wave prp --from 140,000,000 --to 140,100,000
  residuum-admin campaign start beyond collatz --from-start 2^71 --to-start 2^71+2^60
  residuum-admin status
  residuum-admin recheck --host 17)";

// What the command line fills in. One command runs, so they can share it.
struct Arguments {
  std::optional<fs::path> project;
  std::vector<fs::path> files;
  std::vector<std::string> words;
  std::optional<fs::path> out;
  std::string name;
  bool flag = false;
  CreateOptions create;
  InstallOptions install;
  CampaignRequest campaign;
  RecheckRequest recheck;
  std::optional<Trust> trust = Trust::kReplicated;
  int status = kExitDone;

  fs::path folder() const { return project.value_or("."); }
};

class Commands {
 public:
  Commands(CLI::App& parent, Arguments& arguments, std::string group)
      : parent_(parent), arguments_(arguments), group_(std::move(group)) {}

  CLI::App& as_caller(const char* name, const char* purpose,
                      const std::function<void()>& action) const {
    CLI::App& command = *parent_.add_subcommand(name, purpose)->group(group_)->callback(action);
    command.add_option("--project", arguments_.project, "The BOINC project's folder")
        ->type_name("DIR");
    return command;
  }

  CLI::App& add(const char* name, const char* purpose, const std::function<void()>& action) const {
    return as_caller(name, purpose, [&arguments = arguments_, action] {
      Services(arguments.folder()).become_owner();
      action();
    });
  }

  using ProjectAction = std::function<void(Project&)>;

  CLI::App& on_project(const char* name, const char* purpose, const ProjectAction& action) const {
    return add(name, purpose, with_project(action));
  }

  // For one that reads the caller's files, and writes to the ledger alone. Root may do that, since
  // SQLite gives its journals to the ledger's owner.
  CLI::App& into_ledger(const char* name, const char* purpose, const ProjectAction& action) const {
    return as_caller(name, purpose, with_project(action));
  }

 private:
  std::function<void()> with_project(const ProjectAction& action) const {
    return [&arguments = arguments_, action] {
      Project project(arguments.folder());
      reconcile_retractions(project.ledger());  // The ledger may just have been restored.
      action(project);
    };
  }

  CLI::App& parent_;
  Arguments& arguments_;
  std::string group_;
};

void add_hosting(CLI::App& app, Arguments& a) {
  const Commands commands(app, a, "Hosting");
  CreateOptions& options = a.create;
  CLI::App& creator =
      commands.as_caller("create", "Make a whole BOINC project with Residuum, and start it",
                         [&] { create(a.folder(), options); });
  creator.remove_option(creator.get_option("--project"));
  creator.add_option("DIR", a.project, "A new folder")->required();
  creator.add_option("--url", options.url, "The address to which volunteers attach")
      ->type_name("URL")
      ->required();
  creator
      .add_option("--listen", options.listen,
                  "Listen on this port of loopback, behind a proxy; default for https: 8080")
      ->type_name("PORT")
      ->check(CLI::Range(1, UINT16_MAX));
  creator.add_option("--name", options.name, "The site's name; default: Residuum");
  creator.add_option("--description", options.description, "For its home page");
  creator.add_option("--bundle", options.install.bundle, "As for `install`")->type_name("DIR");
  creator.add_flag("--dry-run", options.install.dry_run, "List the changes, and make none");
  creator.add_flag("--yes", options.needs_no_consent, "Do not ask first");

  commands
      .as_caller(
          "start", "Start such a project: its database, web server and daemons",
          [&] { a.flag ? Services(a.folder()).keep_running() : Services(a.folder()).start(); })
      .add_flag("--cron", a.flag, "Only if it was not stopped; also run its periodic tasks");
  commands.as_caller("stop", "Stop all of those", [&] { Services(a.folder()).stop(); });

  commands
      .as_caller("backup", "Write all of a project to one file, while it runs",
                 [&] { back_up(a.folder(), a.out.value()); })
      .add_option("FILE", a.out, "A new tar file")
      ->required();
  CLI::App& restorer = commands.as_caller("restore", "Make a project from its backup, and start it",
                                          [&] { restore(a.out.value(), a.folder(), a.flag); });
  restorer.remove_option(restorer.get_option("--project"));
  restorer.add_option("FILE", a.out, "The backup")->required();
  restorer.add_option("DIR", a.project, "A new folder, or that of the same project")->required();
  restorer.add_flag("--yes", a.flag, "Do not ask first");
}

void add_installing(CLI::App& app, Arguments& a) {
  const Commands commands(app, a, "Installing");
  CLI::App& installer =
      commands.add("install", "Add Residuum to a BOINC project, or upgrade it", [&] {
        Project project(a.folder());
        install(project, a.install);
      });
  installer.add_option("PROJECT_DIR", a.project);
  installer.add_flag("--dry-run", a.install.dry_run, "List the changes, and make none");
  installer.add_flag("--beta", a.install.is_beta,
                     "Send the new version only to those who run test apps");
  installer.add_option("--bundle", a.install.bundle, "The worker's bundle; default: this build's")
      ->type_name("DIR");
  installer
      .add_option("--signatures", a.install.signatures,
                  "Holds NAME.sig for each file of the bundle")
      ->type_name("DIR");

  CLI::App& doctor = commands.add(
      "doctor", "Name what is unsafe or missing; exit 1 if anything is",
      [&] { a.status = examine(a.folder(), a.flag) ? kExitDone : kExitMachineFailed; });
  doctor.add_option("PROJECT_DIR", a.project);
  doctor.add_flag("--fix", a.flag, "Change those of BOINC's settings that are wrong");
}

void add_campaign_start(const Commands& commands, Arguments& a) {
  CampaignRequest& request = a.campaign;
  CLI::App& start = commands.into_ledger(
      "start", "Start one", [&](Project& project) { start_campaign(project, request); });
  start.add_option("NAME", request.name)->required();
  add_campaign_options(start, request);
  start.add_flag("--again", request.may_repeat, "Even if another campaign covers some of it");
}

void add_campaigns(CLI::App& app, Arguments& a) {
  CLI::App& campaign =
      *app.add_subcommand("campaign", "Start, list, pause, resume, cancel or delete campaigns")
           ->group("Issuing work");
  campaign.require_subcommand(1);
  const Commands commands(campaign, a, "Subcommands");
  add_campaign_start(commands, a);
  commands.on_project("list", "Show each one's progress", print_campaigns);
  const auto add_change = [&](const char* name, const char* purpose, const char* state) {
    commands
        .on_project(name, purpose,
                    [&a, state](Project& project) { set_campaign_state(project, a.name, state); })
        .add_option("NAME", a.name)
        ->required();
  };
  add_change("pause", "Add no more jobs to the queue", "paused");
  add_change("resume", "Carry on, and try its abandoned jobs again", "running");
  add_change("cancel", "Also withdraw the jobs that nobody has started", "cancelled");
  commands
      .on_project("delete", "Forget one of which no job was ever sent",
                  [&](Project& project) { delete_campaign(project, a.name); })
      .add_option("NAME", a.name)
      ->required();
}

void add_trust(CLI::App& app, Arguments& a) {
  CLI::App& trust = Commands(app, a, "Issuing work")
                        .on_project("trust", "Let an account's machines check one another",
                                    [&](Project& project) {
                                      if (!a.name.empty()) trust_account(project, a.name, a.trust);
                                      print_trusted_accounts(project);
                                    });
  auto* user = trust.add_option("USER", a.name, "Its id or email address; none lists them");
  auto* alone = trust.add_flag_callback(
      "--unreplicated", [&] { a.trust = Trust::kUnreplicated; },
      "One machine will do, with audits");
  alone->needs(user);
  trust
      .add_flag_callback(
          "--revoke", [&] { a.trust.reset(); }, "Trust it no longer")
      ->needs(user)
      ->excludes(alone);
}

void add_validation_work(CLI::App& app, Arguments& a) {
  const Commands commands(app, a, "Issuing work");
  commands
      .into_ledger("known", "Issue jobs whose answers are known",
                   [&](Project& project) { plan_known_answers(project, a.files); })
      .add_option("RESULT", a.files, "Results that you trust")
      ->required();
  commands
      .into_ledger("confirm", "Check finished jobs against results that you computed",
                   [&](Project& project) {
                     for (const fs::path& file : a.files) enter_own_result(project, file);
                   })
      .add_option("RESULT", a.files, "Results that you trust")
      ->required();

  CLI::App& importer = commands.into_ledger(
      "import", "Enter the results of a batch, as trusted",
      [&](Project& project) { a.status = import_batch(project.ledger(), a.out.value(), a.name); });
  importer.add_option("DIR", a.out, "The batch's folder")->required();
  importer.add_option("--name", a.name, "Of the campaign that it becomes; default: the folder's");

  CLI::App& recheck = commands.on_project(
      "recheck", "Have other users check finished jobs again", [&](Project& project) {
        const RecheckCounts counts = plan_rechecks(project.ledger(), a.recheck);
        fmt::print("Rechecks {}: {} of the {} jobs chosen\n",
                   a.recheck.dry_run ? "that would be planned" : "planned", counts.planned,
                   counts.chosen);
      });
  recheck.add_option("JOB", a.recheck.names, "Jobs' names");
  recheck.add_option("--host", a.recheck.host, "Only jobs that this host helped to decide");
  recheck.add_option("--user", a.recheck.user, "Only jobs that this user id helped to decide");
  recheck.add_option("--app-version", a.recheck.version,
                     "Only jobs that this app version, such as 1.02, helped to decide");
  recheck.add_option("--basis", a.recheck.basis, "Only jobs whose outcome has this basis")
      ->check(CLI::IsMember({"agreed", "witnessed", "trusted", "proved"}));
  recheck.add_option("--since", a.recheck.since, "Only jobs finished on this day (UTC) or later")
      ->type_name("YYYY-MM-DD");
  recheck.add_option("--until", a.recheck.until, "Or earlier")->type_name("YYYY-MM-DD");
  recheck.add_flag("--ll", a.recheck.by_second_method, "Double-check PRP verdicts by Lucas-Lehmer");
  recheck.add_flag("--dry-run", a.recheck.dry_run, "Only count them");

  CLI::App& submit = *app.add_subcommand("submit", "Send work to a project over the web")
                          ->group("Issuing work")
                          ->prefix_command();
  submit.set_help_flag();
  submit.callback(
      [&submit] { platform::become_sibling("residuum-admin-submit", submit.remaining()); });
}

// BOINC names every output of a replica to its scripts, whether it was uploaded or not.
void drop_proofs(std::vector<fs::path>& uploads) {
  std::erase_if(uploads, [](const fs::path& upload) { return upload.string().ends_with("_1"); });
}

void add_recording(CLI::App& app, Arguments& a) {
  const Commands commands(app, a, "Results");
  commands
      .on_project("status", "Show progress, gaps, queues, discoveries and bad hosts",
                  [&](Project& project) { print_status(project, a.flag); })
      .add_flag("--json", a.flag, "Print JSON");
  CLI::App& exporter =
      commands.on_project("export", "Print every recorded job", [&](Project& project) {
        if (a.flag == !a.name.empty()) throw InputError("give one of csv, jsonl and --gimps");
        a.flag ? export_gimps_lines(project) : export_ledger(project, a.name == "csv");
      });
  exporter.add_option("FORMAT", a.name)->check(CLI::IsMember({"csv", "jsonl"}));
  exporter.add_flag("--gimps", a.flag, "Print the Mersenne results as GIMPS's result lines");
  commands
      .on_project("report", "Write the web page of progress",
                  [&](Project& project) { write_report(project, a.out); })
      .add_option("--out", a.out, "Default: html/user/residuum.html");
  commands
      .on_project("release", "Announce a confirmed discovery, and tell its finder",
                  [&](Project& project) {
                    release_discovery(project.ledger(), a.name);
                    write_report(project, std::nullopt);
                  })
      .add_option("JOB", a.name)
      ->required();

  commands
      .add("check",
           "WORK RESULT: exit 0 if the result passes every cheap check, else 1 and the reason",
           [&] {
             if (a.project) drop_proofs(a.files);
             if (a.files.size() != (a.project ? 1 : 2))
               throw InputError("give WORK and RESULT, or --project and one upload");
             a.status = a.project ? check_upload(*a.project, a.files[0])
                                  : check_file(a.files[0], a.files[1]);
           })
      .add_option("FILES", a.files);
  commands
      .add("compare",
           "RESULT RESULT: exit 0 if work and outcome are the same, else 1 and the difference",
           [&] {
             if (a.project) drop_proofs(a.files);
             if (a.files.size() != 2) throw InputError("give two results");
             a.status = a.project ? compare_uploads(*a.project, a.files[0], a.files[1])
                                  : compare_files(a.files[0], a.files[1]);
           })
      .add_option("RESULT", a.files)
      ->required();
}

void add_daemons(CLI::App& app, Arguments& a) {
  const Commands commands(app, a, "Run by BOINC");
  const auto add_daemon = [&](const char* name, const char* purpose, const Round& round) {
    commands
        .add(name, purpose,
             [&a, round] {
               Project project(a.folder());
               a.flag ? static_cast<void>(round(project)) : run_daemon(project.folder(), round);
             })
        .add_flag("--once", a.flag, "Make one pass, and exit");
  };
  add_daemon("generate", "Keep the queue topped up, and the site current",
             [has_recovered = false](Project& project) mutable {
               if (!has_recovered) recover_lost_jobs(project);
               has_recovered = true;
               bool is_behind = generate(project);
               attempt("the site", [&] { is_behind = publish_results(project) || is_behind; });
               return is_behind;
             });
  add_daemon("validate", "Judge returned replicas", validate);
  add_daemon("fold", "Check proofs",
             [&a](Project& project) { return fold_proofs(project, a.flag); });
  commands.add("assimilate", "Record a finished job", [&] { assimilate(a.folder(), a.words); })
      .add_option("ARGS", a.words);
}

}  // namespace
}  // namespace residuum::server

int main(int argc, char** argv) {
  using namespace residuum;
  using namespace residuum::server;
  Arguments arguments;
  const int failure = run_command_line("residuum-admin", argc, argv, [&](CLI::App& app) {
    app.description("Tools for the admins of a BOINC project that runs Residuum.");
    app.require_subcommand(1);
    add_hosting(app, arguments);
    add_installing(app, arguments);
    add_campaigns(app, arguments);
    add_trust(app, arguments);
    add_validation_work(app, arguments);
    add_recording(app, arguments);
    add_batch_commands(app, arguments.status);
    add_daemons(app, arguments);
    app.footer(kExamples);
  });
  return failure != kExitDone ? failure : arguments.status;
}
