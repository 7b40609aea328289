#include "server/installing/project_files.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "server/boinc/xml.hpp"
#include "server/common/embedded.hpp"
#include "server/installing/plan_classes.hpp"

namespace residuum::server {
namespace {

// A file that needs nothing keeps even its layout.
void edit(const Project& project, const char* name, Changes& changes,
          const std::function<void(pugi::xml_document&)>& change) {
  const auto path = project.folder() / name;
  pugi::xml_document document =
      std::filesystem::exists(path) ? read_xml(path) : pugi::xml_document();
  const std::string before = to_xml(document);
  change(document);
  if (to_xml(document) != before) changes.write(name, to_xml(document));
}

// Only a warning, since the feeder may have been built with more room.
void warn_of_too_many_apps(Project& project) {
  constexpr int kMaxApps = 10;
  const auto count = project.boinc().integer("SELECT COUNT(*) FROM app WHERE deprecated = 0");
  if (count <= kMaxApps) return;
  fmt::print(
      "Warning: the project has {} apps, and BOINC's feeder will not start with over {}. Deprecate "
      "some, or build BOINC with a larger MAX_APPS\n",
      count, kMaxApps);
}

void add_plan_class(pugi::xml_node root, const PlanClass& plan_class, const Worker& worker,
                    bool is_beta) {
  pugi::xml_node entry = find_by(root, "plan_class", "name", plan_class.name);
  if (entry.empty()) {
    entry = root.append_child("plan_class");
    add_text(entry, "name", plan_class.name);
    for (const auto& element : plan_class.elements.items())
      add_text(entry, element.key(), element.value());
  }
  const auto restore = [&](const char* name) {
    const bool is_missing = plan_class.elements.contains(name) && entry.child(name).empty();
    if (is_missing) add_text(entry, name, plan_class.elements.at(name));
    return is_missing;
  };
  // An idle GPU is sent a job whatever its deadline, so this is all that spares a slow one.
  restore("min_gpu_peak_flops");
  // Without it the scheduler would think that a CPU misses most deadlines.
  restore("projected_flops_scale");
  // A fixed number of cores would overrule the threads.
  if (restore("max_threads") && entry.child("avg_ncpus").text().as_double() == 1)
    entry.remove_child("avg_ncpus");
  // Beside a beta version, the one before it still goes out.
  const auto require = [&](const char* name, std::uint64_t least) {
    pugi::xml_text text = child_or_new(entry, name).text();
    text.set(std::max<std::uint64_t>(is_beta ? text.as_ullong() : 0, least));
  };
  if (worker.min_libc_version) require("min_libc_version", *worker.min_libc_version);
  if (worker.min_os_version) require("min_os_version", *worker.min_os_version);
}

}  // namespace

void add_apps_and_platforms(Project& project, const Bundle& bundle, Changes& changes) {
  struct Entry {
    const char* table;
    std::string name;
    std::string title;
  };
  std::vector<Entry> entries;
  for (const App& app : apps()) entries.push_back({"app", app.name, app.title});
  for (const Worker& worker : bundle.workers)
    entries.push_back({"platform", worker.platform->name, worker.platform->title});
  edit(project, "project.xml", changes, [&](pugi::xml_document& document) {
    pugi::xml_node root = child_or_new(document, "boinc");
    for (const Entry& entry : entries) {
      if (!find_by(root, entry.table, "name", entry.name).empty()) continue;
      const pugi::xml_node added = root.append_child(entry.table);
      add_text(added, "name", entry.name);
      add_text(added, "user_friendly_name", entry.title);
    }
  });
  const auto is_known = [&](const Entry& entry) {
    return project.boinc().integer(fmt::format("SELECT id FROM {} WHERE name = ?", entry.table),
                                   {entry.name}) != 0;
  };
  if (!std::ranges::all_of(entries, is_known)) {
    changes.add("add the apps and platforms to the database", [&] {
      project.run_tool("xadd", {});
      warn_of_too_many_apps(project);
    });
  }
}

void add_plan_classes(const Project& project, const Bundle& bundle, bool is_beta,
                      Changes& changes) {
  edit(project, "plan_class_spec.xml", changes, [&](pugi::xml_document& document) {
    const pugi::xml_node root = child_or_new(document, "plan_classes");
    for (const Worker& worker : bundle.workers) {
      for (const App& app : apps()) {
        for (const PlanClass& plan_class : plan_classes_of(app, *worker.platform))
          add_plan_class(root, plan_class, worker, is_beta);
      }
    }
  });
}

void add_daemons(const Project& project, Changes& changes) {
  edit(project, "config.xml", changes, [](pugi::xml_document& document) {
    const pugi::xml_document ours = our_daemons();
    for (const pugi::xml_node entry : ours.children()) {
      pugi::xml_node list =
          child_or_new(document.child("boinc"), fmt::format("{}s", entry.name()).c_str());
      if (find_by(list, entry.name(), "output", entry.child_value("output")).empty())
        list.append_copy(entry);
    }
  });
}

pugi::xml_document our_daemons() {
  pugi::xml_document all;
  for (const App& app : apps()) {
    const pugi::xml_document entries = parse_fragment(
        fmt::format(fmt::runtime(config_file("daemons.xml")), fmt::arg("app", app.name)));
    for (const pugi::xpath_node& found : entries.select_nodes("//daemon | //task")) {
      const pugi::xml_node entry = found.node();
      if (find_by(all, entry.name(), "output", entry.child_value("output")).empty())
        all.append_copy(entry);
    }
  }
  return all;
}

}  // namespace residuum::server
