#include "server/hosting/project_layout.hpp"

#include <fmt/format.h>

#include <map>

#include "core/platform/files.hpp"
#include "core/platform/network.hpp"
#include "core/platform/random.hpp"
#include "server/boinc/xml.hpp"
#include "server/common/embedded.hpp"
#include "server/hosting/services.hpp"
#include "server/installing/permissions.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;
using Replacements = std::map<std::string, std::string>;

std::string replaced(std::string text, const Replacements& replacements) {
  for (const auto& [old, value] : replacements) {
    for (std::size_t at = text.find(old); at != std::string::npos;
         at = text.find(old, at + value.size()))
      text.replace(at, old.size(), value);
  }
  return text;
}

std::string filled_in(const std::string& name, const NewProject& project, Replacements more = {}) {
  const Address& address = project.address;
  const std::string host = address.listen_host == "0.0.0.0" ? "*" : address.listen_host;
  more.insert({{"@FOLDER@", project.folder},
               {"@LISTEN@", fmt::format("{}:{}", host, address.listen_port)},
               {"@ORIGIN@", address.origin},
               {"@PATH@", address.path},
               {"@HTTPS@", address.has_tls ? "on" : "off"}});
  return replaced(std::string(config_file("hosting/" + name)), more);
}

void write_text(const fs::path& path, const std::string& text) {
  platform::write_durably(path, bytes_of(text));
}

// Below the ports that Linux hands to outgoing connections, one of which could hold it at a
// restart.
std::uint16_t free_database_port() {
  while (true) {
    const auto port = static_cast<std::uint16_t>(20'000 + platform::secret_random() % 12'000);
    if (platform::try_to_listen("127.0.0.1", port) != std::errc::address_in_use) return port;
  }
}

std::string new_shared_memory_key() {
  return fmt::format("{:#x}", (platform::secret_random() >> 34) + 1);
}

void adapt_site(const NewProject& project, const fs::path& html) {
  // The name is read from a file, so that PHP never takes it for code.
  const std::string name = "trim(file_get_contents(__DIR__ . '/name.txt'))";
  const fs::path settings = html / "project/project.inc";
  write_text(settings,
             replaced(text_of(platform::read_file(settings)),
                      {{R"("REPLACE WITH PROJECT NAME")", name},
                       {R"("REPLACE WITH COPYRIGHT HOLDER")", "PROJECT"},
                       {"\ndisplay_errors();", "\n//display_errors();"},
                       {R"("USE_STOPFORUMSPAM", true)", R"("USE_STOPFORUMSPAM", false)"}}));
  write_text(html / "project/name.txt", project.name + "\n");
  write_text(html / "project/description.txt", project.description + "\n");
  for (const fs::path page : {"project/project_description.php", "user/delete_account_request.php"})
    write_text(html / page, filled_in(page.filename(), project));
  write_text(html / "user/schedulers.txt",
             fmt::format("<!-- <scheduler>{0}</scheduler> -->\n"
                         "<link rel=\"boinc_scheduler\" href=\"{0}\">\n",
                         project.address.url() + "cgi/cgi"));
  share_with_group({html / "cache"});
}

// Each part gets its name only once it is whole.
void add_part(const fs::path& target, const std::function<void(const fs::path&)>& make) {
  if (fs::exists(target)) return;
  const fs::path partial = platform::temporary_name(target);
  fs::remove_all(partial);
  make(partial);
  platform::move_durably(partial, target);
}

void copy_server(const NewProject& project) {
  for (const fs::path& part : fs::directory_iterator(project.boinc_server / "project")) {
    if (part.filename() == "config.xml") continue;
    add_part(project.folder / part.filename(), [&](const fs::path& partial) {
      fs::copy(part, partial, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
      if (part.filename() == "html") adapt_site(project, partial);
    });
  }
  share_with_group({Services(project.folder).web_folder()});
}

void make_keys(const fs::path& project, const fs::path& keys) {
  fs::create_directory(keys);
  fs::permissions(keys, fs::perms::owner_all);
  for (const std::string use : {"upload", "code_sign"}) {
    // BOINC's clients take no longer key.
    platform::run_child(
        {{project / "bin/crypt_prog", "-genkey", "1024", use + "_private", use + "_public"}, keys});
    make_private({keys / (use + "_private")});
  }
  fs::permissions(keys, fs::perms::group_exec, fs::perm_options::add);
}

void write_config(const NewProject& project) {
  const fs::path& folder = project.folder;
  const std::string url = project.address.url();
  const std::uint16_t port = free_database_port();
  for (const char* name : {"apache.conf", "mariadb.cnf", "php.ini", "no_outside_calls.php"}) {
    write_text(Services(folder).folder() / name,
               filled_in(name, project, {{"@DATABASE_PORT@", std::to_string(port)}}));
  }
  Replacements options = {{"long_name", project.name},
                          {"master_url", url},
                          {"download_url", url + "download"},
                          {"upload_url", url + "cgi/file_upload_handler"},
                          {"download_dir", folder / "download"},
                          {"upload_dir", folder / "upload"},
                          {"key_dir", folder / "keys"},
                          {"app_dir", folder / "apps"},
                          {"db_host", fmt::format("127.0.0.1:{}", port)},
                          {"db_name", "boinc"},
                          {"db_user", "boinc"},
                          {"db_passwd", fmt::format("{:016x}{:016x}", platform::secret_random(),
                                                    platform::secret_random())},
                          {"shmem_key", new_shared_memory_key()},
                          {"enable_delete_account", "1"}};
  // Then BOINC's bin/start refuses root.
  if (platform::owner_of(folder).name == kOwnerName) options["project_user_name"] = kOwnerName;
  const pugi::xml_document config = read_xml(project.boinc_server / "project/config.xml");
  config.child("boinc").child("config").remove_child("log_dir");  // No program reads it.
  for (const auto& [name, value] : options)
    child_or_new(config.child("boinc").child("config"), name.c_str()).text().set(value.c_str());
  write_text(folder / "config.xml", to_xml(config));
}

}  // namespace

void lay_out(const NewProject& project, Changes& changes) {
  const fs::path& folder = project.folder;
  if (!fs::exists(folder / "config.xml")) {
    const std::string version = text_of(platform::read_file(project.boinc_server / "version"));
    changes.add(fmt::format("copy BOINC's server {} there, with a site named {}",
                            version.substr(0, version.find_first_of("+-\n")), project.name),
                [&] { copy_server(project); });
    changes.add("make the keys that sign programs and uploads", [&] {
      add_part(folder / "keys", [&](const fs::path& keys) { make_keys(folder, keys); });
    });
    changes.add(fmt::format("set up an Apache of its own, with PHP, on {}:{}",
                            project.address.listen_host, project.address.listen_port),
                [&] { write_config(project); });
  }
  if (!fs::exists(Services(folder).database_folder())) {
    changes.add("set up a MariaDB of its own, on loopback, with a random password", [&] {
      Services(folder).make_database(
          text_of(platform::read_file(project.boinc_server / "schema.sql")) +
          std::string(config_file("hosting/news.sql")));
    });
  }
}

void relocate(const fs::path& copy, const fs::path& target) {
  const Project project(copy);
  const std::string old_folder = fs::path(project.option("key_dir")).parent_path();
  const std::string host = project.option("db_host");
  const std::string old_port = host.substr(host.find(':') + 1);
  const std::string port = std::to_string(free_database_port());
  const auto edit = [&](const fs::path& file, const Replacements& replacements) {
    write_text(copy / file, replaced(text_of(platform::read_file(copy / file)), replacements));
  };
  edit("config.xml", {{">" + old_folder + "/", ">" + target.string() + "/"},
                      {host, "127.0.0.1:" + port},
                      {project.option("shmem_key"), new_shared_memory_key()}});
  edit("services/apache.conf", {{"project " + old_folder, "project " + target.string()}});
  edit("services/php.ini", {{"= " + old_folder, "= " + target.string()}});
  edit("services/mariadb.cnf", {{"= " + old_port, "= " + port}});
}

}  // namespace residuum::server
