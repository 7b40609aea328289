#include "server/installing/install.hpp"

#include <fmt/core.h>

#include "core/base/errors.hpp"
#include "core/platform/child.hpp"
#include "core/platform/files.hpp"
#include "server/common/embedded.hpp"
#include "server/installing/app_versions.hpp"
#include "server/installing/permissions.hpp"
#include "server/installing/preferences.hpp"
#include "server/installing/project_files.hpp"
#include "server/installing/site_files.hpp"
#include "server/ledger/ledger.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;

void add_own_files(const Project& project, const Bundle& bundle, Changes& changes) {
  changes.write("bin/residuum-admin", text_of(platform::read_file(platform::own_path())), true);
  for (const char* script : kScripts) {
    changes.write(script, std::string(config_file(script)), true);
  }
  for (const char* name : kTemplates) {
    changes.write(fs::path("templates") / name, std::string(template_file(name)));
  }
  for (const BundleFile& file : bundle.own_worker().files) {
    changes.write(project.worker_folder() / (file.is_program ? "residuum" : file.name),
                  file.content, file.is_program);
  }
  if (!fs::exists(project.settings_path())) {
    changes.write(project.settings_path(), std::string(config_file("settings.json")));
  }
  if (!fs::exists(project.ledger_path())) {
    changes.add("add residuum/ledger.sqlite",
                [&] { const Ledger made(project.ledger_path(), project.retractions_path()); });
  }
  if (!fs::exists(project.own_folder()) || !exposed_files(project).empty()) {
    changes.add("keep residuum/ and the ledger from other users",
                [&] { make_private(exposed_files(project)); });
  }
}

// Creating that file switches off all the plan classes that are built into BOINC.
void spare_built_in_classes(Project& project) {
  if (fs::exists(project.folder() / "plan_class_spec.xml")) return;
  const auto in_use = project.boinc().row(
      "SELECT plan_class FROM app_version WHERE deprecated = 0 AND plan_class <> '' "
      "AND LEFT(plan_class, 9) <> 'residuum_'");
  if (!in_use) return;
  throw InputError(fmt::format(
      "another app uses BOINC's built-in plan class {}, which Residuum's would switch off. "
      "Define it in plan_class_spec.xml first",
      in_use->text(0)));
}

}  // namespace

void install(Project& project, const InstallOptions& options) {
  Bundle bundle = Bundle::read(
      options.bundle.value_or(platform::own_path().parent_path().parent_path() / "bundle"));
  if (options.signatures) bundle.add_signatures(project, *options.signatures);
  spare_built_in_classes(project);

  Changes changes(project.folder());
  add_own_files(project, bundle, changes);
  add_site(project, changes);  // Before any worker goes out that logs its answer.
  add_apps_and_platforms(project, bundle, changes);
  add_plan_classes(project, bundle, options.is_beta, changes);
  publish(project, bundle, options.is_beta, changes);
  add_daemons(project, changes);
  add_preferences(project, changes);
  if (!unshared_folders(project).empty()) {
    changes.add("make the upload and download folders, for the web server's group too",
                [&] { share_with_group(unshared_folders(project)); });
  }
  if (options.is_quiet) return changes.carry_out_quietly();
  changes.carry_out(options.dry_run);
  if (options.dry_run) return;
  fmt::print("Next, in the project's folder: {}\n",
             fs::exists(project.services_folder())
                 ? "residuum-admin stop; residuum-admin start; residuum-admin doctor"
                 : "bin/residuum-admin doctor; bin/stop; bin/start");
}

}  // namespace residuum::server
