#include "server/hosting/create.hpp"

#include <fmt/format.h>

#include <regex>

#include "core/base/errors.hpp"
#include "core/base/json.hpp"
#include "core/platform/files.hpp"
#include "core/platform/network.hpp"
#include "server/hosting/machine.hpp"
#include "server/hosting/project_layout.hpp"
#include "server/hosting/services.hpp"
#include "server/installing/doctor.hpp"
#include "server/site/report.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;

// BOINC puts the name into its pages as it is.
std::string checked_name(const std::string& name) {
  constexpr std::size_t kMaxBytes = 100;
  if (name.size() > kMaxBytes || !std::regex_match(name, std::regex(R"([^<>"\\\x00-\x1f]+)"))) {
    throw InputError(
        fmt::format(R"(--name must be one line of up to {} bytes, without < > " or \)", kMaxBytes));
  }
  return std::regex_replace(name, std::regex("'"), "’");
}

void require_room(const NewProject& project) {
  const fs::path& folder = project.folder;
  const Address& address = project.address;
  if (fs::exists(folder) && !fs::is_empty(folder) && !fs::exists(Services(folder).web_folder())) {
    throw InputError(
        fmt::format("{} is not empty. Name a new folder or, to add Residuum to a project that is "
                    "there, use `residuum-admin install`",
                    folder.string()));
  }
  if (fs::exists(folder / "config.xml")) {
    const std::string url = Project(folder).option("master_url");
    if (url == address.url()) return;
    throw InputError(fmt::format("{} holds the project at {}, whose address cannot change",
                                 folder.string(), url));
  }
  if (const auto error = platform::try_to_listen(address.listen_host, address.listen_port)) {
    throw InputError(fmt::format(
        "cannot listen on port {}: {}. Put another port in --url or, behind a web server that is "
        "already there, give --listen",
        address.listen_port, error.message()));
  }
}

// The folder of the web server comes first, and marks the whole as ours.
void make_folder(const fs::path& folder) {
  const Services services(folder);
  platform::make_folders(folder);
  fs::permissions(folder, fs::perms::owner_all |
                              (platform::is_root() ? fs::perms::group_read | fs::perms::group_exec
                                                   : fs::perms::none));
  if (platform::is_root()) platform::give_to(platform::user_named(kOwnerName).value(), folder);
  platform::act_as(platform::owner_of(folder),
                   [&] { platform::make_folders(services.web_folder()); });
}

void install_residuum(const fs::path& folder, InstallOptions options) {
  Services(folder).start_database();
  Project project(folder);
  options.is_quiet = true;
  install(project, options);
  fix_quietly(folder);
  write_report(project, std::nullopt);
}

void say_what_is_next(const NewProject& project) {
  const Address& address = project.address;
  fmt::print("\nThe project is running. Volunteers attach to {}\n", address.url());
  if (address.has_tls) {
    fmt::print(
        "That address needs a proxy with TLS. With the package caddy, /etc/caddy/Caddyfile takes:\n"
        "  {} {{\n    reverse_proxy {}* {}:{}\n  }}\n",
        address.origin, address.path, address.listen_host, address.listen_port);
  }
  if (!platform::is_root()) {
    fmt::print(
        "Its web server runs as you, and so could read all of your files. To keep it running, "
        "put this in your crontab:\n  */5 * * * * {} start --cron --project {}\n",
        platform::own_path().string(), project.folder.string());
  }
  fmt::print("Next, in {}: residuum-admin campaign start --help\n", project.folder.string());
}

}  // namespace

void create(const fs::path& folder, const CreateOptions& options) {
  platform::use_usual_umask();
  const NewProject project{.folder = Services(folder).folder().parent_path(),
                           .address = Address::parse(options.url, options.listen),
                           .name = checked_name(options.name),
                           .description = options.description,
                           .boinc_server = boinc_server_folder()};
  const Services services(project.folder);
  require_fit_machine(project.folder);
  require_room(project);

  Changes of_machine(project.folder);
  add_users(of_machine);
  if (!fs::exists(services.web_folder()))
    of_machine.add("make " + project.folder.string(), [&] { make_folder(project.folder); });
  Changes of_owner(project.folder);
  lay_out(project, of_owner);
  of_owner.add("install Residuum, and make BOINC's settings safe",
               [&] { install_residuum(project.folder, options.install); });
  Changes at_last(project.folder);
  at_last.add("start the project", [&] { services.start(); });
  add_cron_job(project.folder, at_last);

  for (const Changes* changes : {&of_machine, &of_owner, &at_last})
    changes->describe(options.install.dry_run ? "would " : "will ");
  if (options.install.dry_run) return;
  if (!options.needs_no_consent) ask_for_consent();
  of_machine.carry_out_quietly();
  platform::act_as(platform::owner_of(project.folder), [&] { of_owner.carry_out_quietly(); });
  at_last.carry_out_quietly();
  say_what_is_next(project);
}

}  // namespace residuum::server
