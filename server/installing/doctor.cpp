#include "server/installing/doctor.hpp"

#include <fmt/format.h>

#include <regex>

#include "core/base/errors.hpp"
#include "core/platform/child.hpp"
#include "core/platform/files.hpp"
#include "server/boinc/stalls.hpp"
#include "server/boinc/xml.hpp"
#include "server/installing/app_versions.hpp"
#include "server/installing/permissions.hpp"
#include "server/installing/project_files.hpp"
#include "server/installing/site_files.hpp"
#include "server/installing/trusting.hpp"
#include "server/ledger/terms.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* kWebSettings = "html/project/project.inc";

struct Ailment {
  Ailment(std::string description, std::function<void()> remedy = nullptr)
      : what(std::move(description)), cure(std::move(remedy)) {}

  std::string what;
  std::function<void()> cure;
};

using Ailments = std::vector<Ailment>;

void examine_options(const Project& project, Ailments& found) {
  const auto ask_for = [&](const char* option, int value, const char* harm) {
    found.emplace_back(fmt::format("{}: config.xml should have <{}> {}", harm, option, value),
                       [=, &project] {
                         project.edit_config([&](pugi::xml_node root) {
                           child_or_new(root.child("config"), option).text().set(value);
                         });
                       });
  };
  const auto require = [&](const char* option, bool is_wanted, const char* harm) {
    if (project.is_on(option) != is_wanted) ask_for(option, is_wanted ? 1 : 0, harm);
  };
  const auto require_at_least = [&](const char* option, int least, const char* harm) {
    if (std::strtol(project.option(option).c_str(), nullptr, 10) < least)
      ask_for(option, least, harm);
  };
  require("one_result_per_user_per_wu", true,
          "One account can fill a quorum, and be sent the check of its own work");
  require("ignore_upload_certificates", false, "Anyone can upload files to this server");
  require("dont_generate_upload_certificates", false, "Uploads carry no certificates");
  // The feeder's slots are parted among the apps, and fill with replicas that the user may not
  // have.
  require_at_least("shmem_work_items", 2000, "A fast user runs out of work while jobs wait");
  require_at_least("feeder_query_size", 4000, "The feeder sees too few of the jobs that wait");
}

void examine_permissions(const Project& project, Ailments& found) {
  if (const auto files = exposed_files(project); !files.empty()) {
    found.emplace_back(fmt::format("Other users can read certificates' keys: {} should be private",
                                   files.back().string()),
                       [=] { make_private(files); });
  }
  if (const auto folders = unshared_folders(project); !folders.empty()) {
    found.emplace_back(
        fmt::format("The web server and the daemons can shut each other out: {} folders such as {} "
                    "should have mode 02775",
                    folders.size(), folders.back().string()),
        [=] { share_with_group(folders); });
  }
}

void examine_daemons(const Project& project, Ailments& found) {
  const pugi::xml_document config = read_xml(project.folder() / "config.xml");
  const auto running = [&](const std::string& test) {
    return !config.select_node(fmt::format("//daemon[not(disabled = 1)][{}]", test).c_str())
                .node()
                .empty();
  };
  for (const char* name : {"feeder", "transitioner", "file_deleter"}) {
    if (!running(fmt::format("contains(cmd, '{}')", name)))
      found.emplace_back(fmt::format("config.xml runs no {}", name));
  }
  if (running("contains(cmd, 'feeder') and not(contains(cmd, 'allapps'))")) {
    found.emplace_back(
        "One app's jobs can crowd out the others': the feeder should have --allapps", [&project] {
          project.edit_config([](pugi::xml_node root) {
            pugi::xml_text command =
                root.select_node(
                        "//daemon/cmd[contains(., 'feeder') and not(contains(., 'allapps'))]")
                    .node()
                    .text();
            command.set(fmt::format("{} --allapps", command.get()).c_str());
          });
        });
  }
  if (running("contains(cmd, 'validator') and contains(cmd, 'residuum_')")) {
    found.emplace_back("Remove BOINC's validator daemon from Residuum's apps: it wastes replicas");
  }
  const pugi::xml_document ours = our_daemons();
  for (const pugi::xml_node daemon : ours.children("daemon")) {
    if (!running(fmt::format("output = '{}'", daemon.child_value("output")))) {
      found.emplace_back(fmt::format("config.xml does not run `{}`: install again, or enable it",
                                     daemon.child_value("cmd")));
    }
  }
}

void examine_web_settings(const Project& project, Ailments& found) {
  const fs::path path = project.folder() / kWebSettings;
  if (!fs::exists(path)) return;
  if (!hides_answers(project))
    found.emplace_back("Anyone can read the answer in a task's log: install again");
  const std::regex switched_off("(APP_SELECT_PREFS['\"], *)false");
  const std::string text = text_of(platform::read_file(path));
  if (!std::regex_search(text, switched_off)) return;
  found.emplace_back(
      fmt::format("Volunteers cannot choose apps: {} should have APP_SELECT_PREFS true",
                  kWebSettings),
      [=] {
        platform::write_durably(path, bytes_of(std::regex_replace(text, switched_off, "$1true")));
      });
}

void examine_installation(Project& project, Ailments& found) {
  std::vector<std::string> files = {"bin/create_work", "bin/script_validator",
                                    "bin/script_assimilator", "bin/residuum-admin",
                                    "plan_class_spec.xml"};
  files.insert(files.end(), kScripts.begin(), kScripts.end());
  for (const std::string name : kTemplates) files.push_back("templates/" + name);
  for (const std::string& file : files) {
    if (!fs::exists(project.folder() / file))
      found.emplace_back(fmt::format("{} is missing", file));
  }
  const auto probe = [&](const std::function<void()>& action) {
    try {
      action();
    } catch (const std::exception& error) {
      found.emplace_back(error.what());
    }
  };
  probe([&] {
    if (trusted_accounts(project.ledger()).empty() || can_send_targeted_jobs(project)) return;
    found.emplace_back(
        "Trusted accounts get no second replicas: config.xml should have <enable_assignment> 1, "
        "and the group should be able to read the key upload_private",
        [&project] { allow_targeted_jobs(project); });
  });
  probe([&] { platform::run_child(project.worker_command({"ll", "127"})); });
  probe([&] {
    if (project.settings().third_user_share == 0)
      found.emplace_back(
          "Two colluding hosts can pass any Mersenne result that has no proof: third_user_share is "
          "0");
  });
  probe([&] {
    for (const App& app : apps()) {
      if (project.boinc().integer("SELECT v.id FROM app_version v JOIN app ON app.id = appid WHERE "
                                  "name = ? AND v.deprecated = 0",
                                  {app.name}) == 0) {
        found.emplace_back(fmt::format("{} has no app version: install again", app.name));
      }
    }
  });
}

// A database that cannot be reached has been named as a problem already.
bool print_stalls(Project& project) try {
  const std::vector<std::string> stalls = stalls_of(project);
  for (const std::string& stall : stalls) fmt::print("stalled: {}\n", stall);
  return !stalls.empty();
} catch (const MachineError&) {
  return false;
}

void advise_on_platforms(Project& project) try {
  for (const std::string& gap : gaps_in_platforms(project))
    fmt::print(
        "advice:  {}: run `./dev package`, and install with --bundle build/packages/bundle\n", gap);
} catch (const MachineError&) {
  fmt::print("advice:  The platforms could not be looked up\n");
}

Ailments ailments_of(Project& project) {
  Ailments found;
  examine_options(project, found);
  examine_permissions(project, found);
  examine_daemons(project, found);
  examine_web_settings(project, found);
  examine_installation(project, found);
  return found;
}

}  // namespace

void fix_quietly(const fs::path& folder) {
  Project project(folder);
  for (const Ailment& ailment : ailments_of(project)) {
    if (!ailment.cure) throw MachineError(ailment.what);
    ailment.cure();
  }
}

bool examine(const fs::path& folder, bool fix) {
  Project project(folder);
  bool is_well = true;
  for (const Ailment& ailment : ailments_of(project)) {
    const bool is_cured = fix && ailment.cure;
    if (is_cured) ailment.cure();
    fmt::print("{} {}{}\n", is_cured ? "fixed:  " : "problem:", ailment.what,
               !fix && ailment.cure ? " (--fix does that)" : "");
    is_well = is_well && is_cured;
  }
  const bool has_stalls = print_stalls(project);
  advise_on_platforms(project);
  if (fs::exists(project.folder() / project.option("key_dir") / "code_sign_private")) {
    fmt::print(
        "advice:  Whoever breaks into this server can sign programs for volunteers: keep "
        "code_sign_private offline\n");
  }
  if (project.option("master_url").starts_with("http:"))
    fmt::print("advice:  The project's address is not HTTPS\n");
  if (is_well && !has_stalls) fmt::print("No problems remain\n");
  return is_well;
}

}  // namespace residuum::server
