#include "server/installing/app_versions.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/platform/files.hpp"
#include "server/boinc/states.hpp"
#include "server/boinc/xml.hpp"
#include "server/installing/plan_classes.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kFirstVersion = 100;

std::string version_name(std::int64_t number) {
  return fmt::format("{}.{:02}", number / 100, number % 100);
}

struct Target {
  std::string app;
  std::string plan_class;

  fs::path folder(const Project& project, std::int64_t version) const {
    return project.folder() / "apps" / app / version_name(version) /
           ("x86_64-pc-linux-gnu__" + plan_class);
  }
};

std::string version_xml(const Bundle& bundle, bool is_beta) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("version");
  add_text(root, "api_version", bundle.api_version);
  if (is_beta) add_text(root, "beta", "");
  for (const BundleFile& file : bundle.files) {
    const pugi::xml_node entry = root.append_child("file");
    add_text(entry, "physical_name", file.physical_name);
    // A library must stand in the slot under its own name, for the loader to find it.
    if (!file.is_worker()) add_text(entry, "logical_name", file.name);
    add_text(entry, file.is_worker() ? "main_program" : "copy_file", "");
  }
  return to_xml(document);
}

std::vector<Target> unpublished(Project& project, std::int64_t version) {
  std::vector<Target> targets;
  for (const App& app : apps()) {
    for (const PlanClass& plan_class : plan_classes_of(app)) {
      if (project.boinc().integer("SELECT v.id FROM app_version v JOIN app ON app.id = appid WHERE "
                                  "name = ? AND plan_class = ? AND version_num = ?",
                                  {app.name, plan_class.name, version}) == 0) {
        targets.push_back({app.name, plan_class.name});
      }
    }
  }
  return targets;
}

std::int64_t version_for(Project& project, const std::string& description) {
  const auto newest = project.boinc().row(
      fmt::format("SELECT name, plan_class, version_num FROM app_version JOIN app ON app.id = "
                  "appid WHERE {} ORDER BY version_num DESC LIMIT 1",
                  kIsOurs));
  if (!newest) return kFirstVersion;
  const std::int64_t number = newest->integer(2);
  const fs::path file =
      Target{newest->text(0), newest->text(1)}.folder(project, number) / "version.xml";
  return fs::exists(file) && text_of(platform::read_file(file)) == description ? number
                                                                               : number + 1;
}

void fill(const fs::path& folder, const Project& project, const Bundle& bundle,
          const std::string& description) {
  fs::remove_all(folder);  // An installation that was cut short may have left another bundle here.
  platform::make_folders(folder);
  for (const BundleFile& file : bundle.files) {
    std::error_code cannot_link;
    fs::create_hard_link(project.worker_folder() / file.name, folder / file.physical_name,
                         cannot_link);
    if (cannot_link)
      fs::copy_file(project.worker_folder() / file.name, folder / file.physical_name);
    if (!file.signature.empty())
      platform::write_durably(folder / (file.physical_name + ".sig"), bytes_of(file.signature));
  }
  platform::write_durably(folder / "version.xml", bytes_of(description));
}

}  // namespace

void publish(Project& project, const Bundle& bundle, bool is_beta, Changes& changes) {
  const std::string description = version_xml(bundle, is_beta);
  const std::int64_t version = version_for(project, description);
  const std::vector<Target> targets = unpublished(project, version);
  if (targets.empty()) return;
  if (bundle.files.front().signature.empty() &&
      !fs::exists(project.folder() / project.option("key_dir") / "code_sign_private")) {
    throw InputError(
        "the code signing key is not on this server. Sign the bundle where it is, and give the "
        "signatures with --signatures");
  }
  changes.add(fmt::format("publish {}version {} for {} pairs of app and plan class",
                          is_beta ? "beta " : "", version_name(version), targets.size()),
              [=, &project, &bundle] {
                for (const Target& target : targets)
                  fill(target.folder(project, version), project, bundle, description);
                const std::string said = project.run_tool("update_versions", {"--noconfirm"});
                // It exits with 0 even when it gives up.
                if (!unpublished(project, version).empty())
                  throw MachineError("update_versions failed:\n" + said);
              });
}

}  // namespace residuum::server
