#include "server/boinc/project.hpp"

#include <fmt/format.h>

#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "core/platform/child.hpp"
#include "core/platform/files.hpp"
#include "server/boinc/xml.hpp"

namespace residuum::server {

namespace fs = std::filesystem;

Project::Project(const fs::path& folder) : folder_(fs::weakly_canonical(fs::absolute(folder))) {
  if (!fs::exists(folder_ / "config.xml")) {
    throw InputError(
        fmt::format("{} is no BOINC project: it has no config.xml. Run this in the "
                    "project's folder, or name that with --project",
                    folder_.string()));
  }
  config_ = read_xml(folder_ / "config.xml");
}

fs::path Project::scratch_folder() const {
  fs::path scratch = folder_ / "tmp_residuum";
  platform::make_folders(scratch);
  return scratch;
}

std::string Project::option(const char* name) const {
  return config_.child("boinc").child("config").child_value(name);
}

bool Project::is_on(const char* name) const {
  return !config_.child("boinc").child("config").child(name).empty() && option(name) != "0";
}

void Project::edit_config(const std::function<void(pugi::xml_node)>& change) const {
  const pugi::xml_document config = read_xml(folder_ / "config.xml");
  change(config.child("boinc"));
  platform::write_durably(folder_ / "config.xml", bytes_of(to_xml(config)));
}

fs::path Project::upload_path(const std::string& name) const {
  return fanned_out("upload_dir", name);
}

fs::path Project::download_path(const std::string& name) const {
  return fanned_out("download_dir", name);
}

std::vector<fs::path> Project::transfer_folders() const {
  std::vector<fs::path> folders;
  for (const char* root : {"download_dir", "upload_dir"}) {
    folders.push_back(folder_ / option(root));
    for (unsigned long branch = 0; branch < std::stoul(option("uldl_dir_fanout")); ++branch)
      folders.push_back(folder_ / option(root) / fmt::format("{:x}", branch));
  }
  return folders;
}

fs::path Project::fanned_out(const char* root, const std::string& name) const {
  const auto hash = std::stoul(md5(bytes_of(name)).substr(1, 7), nullptr, 16);
  return folder_ / option(root) /
         fmt::format("{:x}", hash % std::stoul(option("uldl_dir_fanout"))) / name;
}

const Settings& Project::settings() {
  if (!settings_) settings_ = Settings::read(settings_path());
  return *settings_;
}

Ledger& Project::ledger() {
  if (ledger_) return *ledger_;
  if (!fs::exists(ledger_path())) {
    throw MachineError(
        fmt::format("{} is missing. Restore it from a backup or, in a new project, "
                    "run `residuum-admin install`",
                    ledger_path().string()));
  }
  ledger_ = std::make_unique<Ledger>(ledger_path(), retractions_path());
  return *ledger_;
}

Database& Project::boinc() {
  if (!boinc_) {
    boinc_ = open_mariadb(
        {option("db_host"), option("db_user"), option("db_passwd"), option("db_name")});
  }
  return *boinc_;
}

std::string Project::run_tool(const std::string& name, std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), folder_ / "bin" / name);
  return platform::run_child({std::move(arguments), folder_});
}

platform::Command Project::worker_command(const std::vector<std::string>& arguments,
                                          const std::string& device) const {
  const std::string scratch = scratch_folder();
  std::vector<std::string> words = {"/usr/bin/env", "LD_LIBRARY_PATH=" + worker_folder().string(),
                                    "XDG_CACHE_HOME=" + scratch, "XDG_STATE_HOME=" + scratch,
                                    worker_folder() / "residuum"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.insert(words.end(), {"--device", device});
  return {words, scratch};
}

}  // namespace residuum::server
