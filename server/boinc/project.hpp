// A BOINC project that Residuum is, or will be, part of: its folder, settings and databases.
#pragma once

#include <filesystem>
#include <memory>
#include <pugixml.hpp>
#include <string>
#include <vector>

#include "core/platform/child.hpp"
#include "core/work/work_unit.hpp"
#include "server/common/settings.hpp"
#include "server/ledger/ledger.hpp"

namespace residuum::server {

class Project {
 public:
  // Throws InputError if the folder is no BOINC project.
  explicit Project(const std::filesystem::path& folder);

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path own_folder() const { return folder_ / "residuum"; }
  std::filesystem::path ledger_path() const { return own_folder() / "ledger.sqlite"; }
  std::filesystem::path retractions_path() const { return own_folder() / "retractions.sqlite"; }
  std::filesystem::path settings_path() const { return own_folder() / "settings.json"; }
  std::filesystem::path worker_folder() const { return own_folder() / "worker"; }
  // Only in a project that `create` has made.
  std::filesystem::path services_folder() const { return folder_ / "services"; }
  // Out of the web server's reach.
  std::filesystem::path proof_folder(Id result) const {
    return own_folder() / "proofs" / std::to_string(result);
  }
  std::filesystem::path start_value_path(Id result, const WorkUnit& certificate) const {
    return proof_folder(result) / certificate.identity().require<std::string>("input_sha3");
  }
  // One level below the project, which is where BOINC's daemons and scripts expect to run.
  std::filesystem::path scratch_folder() const;

  // An entry of config.xml's <config>; empty if there is none.
  std::string option(const char* name) const;
  bool is_on(const char* name) const;
  // Changes the file, given its root. This object goes on with what it has read.
  void edit_config(const std::function<void(pugi::xml_node)>& change) const;
  std::filesystem::path upload_path(const std::string& name) const;
  std::filesystem::path download_path(const std::string& name) const;
  // Every folder that either can lie in.
  std::vector<std::filesystem::path> transfer_folders() const;

  // Each is opened when first used.
  const Settings& settings();
  Ledger& ledger();
  Database& boinc();

  // Runs a program of the project's bin folder, and returns its output.
  std::string run_tool(const std::string& name, std::vector<std::string> arguments) const;
  // Runs the installed worker.
  platform::Command worker_command(const std::vector<std::string>& arguments,
                                   const std::string& device = "host") const;

 private:
  std::filesystem::path fanned_out(const char* root, const std::string& name) const;

  std::filesystem::path folder_;
  pugi::xml_document config_;
  std::optional<Settings> settings_;
  std::unique_ptr<Ledger> ledger_;
  std::unique_ptr<Database> boinc_;
};

}  // namespace residuum::server
