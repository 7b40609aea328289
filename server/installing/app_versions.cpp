#include "server/installing/app_versions.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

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

// What one app version is for.
struct Target {
  const Worker* worker = nullptr;
  std::string app;
  std::string plan_class;

  fs::path folder(const Project& project, std::int64_t version) const {
    return project.folder() / "apps" / app / version_name(version) /
           fmt::format("{}__{}", worker->platform->name, plan_class);
  }

  bool is_published(Project& project, std::int64_t version) const {
    return project.boinc().integer(
               "SELECT v.id FROM app_version v JOIN app ON app.id = appid JOIN platform p ON p.id "
               "= platformid "
               "WHERE app.name = ? AND p.name = ? AND plan_class = ? AND version_num = ?",
               {app, worker->platform->name, plan_class, version}) != 0;
  }
};

std::vector<Target> targets_of(const Bundle& bundle) {
  std::vector<Target> targets;
  for (const Worker& worker : bundle.workers) {
    for (const App& app : apps()) {
      for (const PlanClass& plan_class : plan_classes_of(app, *worker.platform))
        targets.push_back({&worker, app.name, plan_class.name});
    }
  }
  return targets;
}

std::string version_xml(const Worker& worker, bool is_beta) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("version");
  add_text(root, "api_version", worker.api_version);
  if (is_beta) add_text(root, "beta", "");
  for (const BundleFile& file : worker.files) {
    const pugi::xml_node entry = root.append_child("file");
    add_text(entry, "physical_name", file.physical_name);
    // A library must stand in the slot under its own name, for the loader to find it.
    if (!file.is_program) add_text(entry, "logical_name", file.name);
    add_text(entry, file.is_program ? "main_program" : "copy_file", "");
  }
  return to_xml(document);
}

// The newest, unless it holds another worker.
std::int64_t version_for(Project& project, const std::vector<Target>& targets, bool is_beta) {
  const std::int64_t newest = project.boinc().integer(
      fmt::format("SELECT COALESCE(MAX(version_num), 0) FROM app_version WHERE {}", kIsOurs));
  const auto differs = [&](const Target& target) {
    const auto text = platform::read_any_file(target.folder(project, newest) / "version.xml");
    return target.is_published(project, newest) &&
           text_of(text.value_or(Bytes())) != version_xml(*target.worker, is_beta);
  };
  return std::max(newest + (std::ranges::any_of(targets, differs) ? 1 : 0), kFirstVersion);
}

// Each file is written once, and then linked.
void fill_folders(const Project& project, const std::vector<Target>& targets, std::int64_t version,
                  bool is_beta) {
  std::map<std::string, fs::path> written;
  for (const Target& target : targets) {
    const fs::path folder = target.folder(project, version);
    fs::remove_all(
        folder);  // An installation that was cut short may have left another bundle here.
    platform::make_folders(folder);
    for (const BundleFile& file : target.worker->files) {
      const fs::path path = folder / file.physical_name;
      const auto [first, is_first] = written.try_emplace(file.physical_name, path);
      std::error_code cannot_link;
      if (!is_first) fs::create_hard_link(first->second, path, cannot_link);
      if (is_first || cannot_link) platform::write_durably(path, bytes_of(file.content));
      // `update_versions` tells the client to make executable only what is so here.
      if (file.is_program) fs::permissions(path, fs::perms{0755});
      if (!file.signature.empty())
        platform::write_durably(folder / (file.physical_name + ".sig"), bytes_of(file.signature));
    }
    platform::write_durably(folder / "version.xml", bytes_of(version_xml(*target.worker, is_beta)));
  }
}

// Only a warning, since the feeder may have been built with more room.
void warn_of_too_many_versions(Project& project) {
  constexpr int kMaxVersions = 99;
  const auto count = project.boinc().integer(
      "SELECT COUNT(DISTINCT appid, platformid, plan_class) FROM app_version WHERE deprecated = 0");
  if (count <= kMaxVersions) return;
  fmt::print(
      "Warning: the project has {} app versions, and BOINC's feeder will not start with over {}. "
      "Deprecate some, or build BOINC with a larger MAX_APP_VERSIONS\n",
      count, kMaxVersions);
}

}  // namespace

void publish(Project& project, const Bundle& bundle, bool is_beta, Changes& changes) {
  std::vector<Target> targets = targets_of(bundle);
  const std::int64_t version = version_for(project, targets, is_beta);
  const auto is_published = [version, &project](const Target& target) {
    return target.is_published(project, version);
  };
  std::erase_if(targets, is_published);
  if (targets.empty()) return;
  if (bundle.own_worker().files.front().signature.empty() &&
      !fs::exists(project.folder() / project.option("key_dir") / "code_sign_private")) {
    throw InputError(
        "the code signing key is not on this server. Sign the bundle where it is, and give the "
        "signatures with --signatures");
  }
  std::set<std::string_view> titles;
  for (const Target& target : targets) titles.insert(target.worker->platform->title);
  changes.add(fmt::format("publish {}version {} for {}", is_beta ? "beta " : "",
                          version_name(version), fmt::join(titles, ", ")),
              [=, &project] {
                fill_folders(project, targets, version, is_beta);
                const std::string said = project.run_tool("update_versions", {"--noconfirm"});
                // It exits with 0 even when it gives up.
                if (!std::ranges::all_of(targets, is_published))
                  throw MachineError("update_versions failed:\n" + said);
                warn_of_too_many_versions(project);
              });
}

std::vector<std::string> gaps_in_platforms(Project& project) {
  std::map<const Platform*, std::int64_t> versions;
  std::int64_t newest = 0;
  for (const Platform& platform : kPlatforms) {
    versions[&platform] =
        project.boinc().integer(fmt::format("SELECT COALESCE(MAX(version_num), 0) FROM app_version "
                                            "v JOIN platform p ON p.id = platformid "
                                            "WHERE v.deprecated = 0 AND name = ? AND {}",
                                            kIsOurs),
                                {platform.name});
    newest = std::max(newest, versions[&platform]);
  }
  std::vector<std::string> gaps;
  for (const auto& [platform, version] : versions) {
    if (version == newest) continue;
    gaps.push_back(version == 0 ? fmt::format("{} has no app version", platform->title)
                                : fmt::format("{} has app version {}, not {}", platform->title,
                                              version_name(version), version_name(newest)));
  }
  return gaps;
}

}  // namespace residuum::server
