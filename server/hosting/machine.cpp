#include "server/hosting/machine.hpp"

#include <fmt/format.h>

#include <iostream>
#include <regex>

#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "core/base/json.hpp"
#include "core/base/typed.hpp"
#include "core/platform/files.hpp"
#include "server/common/embedded.hpp"
#include "server/hosting/services.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;

// BOINC hands paths to shells without quotes.
void require_plain_path(const fs::path& path) {
  constexpr std::size_t kMaxBytes = 150;
  if (path.string().size() <= kMaxBytes &&
      std::regex_match(path.string(), std::regex(R"([\w./-]+)")))
    return;
  throw InputError(fmt::format(
      "BOINC needs a path of up to {} ASCII letters, digits, dots, hyphens and underscores, not {}",
      kMaxBytes, excerpt(path.string())));
}

void require_programs() {
  for (const fs::path& needed : {boinc_server_folder() / "version", fs::path("/usr/sbin/apache2"),
                                 fs::path("/usr/sbin/mariadbd"), fs::path("/usr/bin/php-cgi")}) {
    if (fs::exists(needed)) continue;
    throw MachineError(
        fmt::format("{} is missing. Install the package residuum-server or, in a checkout, run "
                    "`./dev server`",
                    needed.string()));
  }
}

void require_open_to_others(const fs::path& path, std::string_view advice) {
  require_plain_path(path);
  for (fs::path above = path.parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (!fs::exists(above) ||
        (fs::status(above).permissions() & fs::perms::others_exec) != fs::perms::none)
      continue;
    throw InputError(fmt::format(
        "the project will not run as root, and other users cannot reach {}, since {} is closed "
        "to them. {}",
        path.string(), above.string(), advice));
  }
}

}  // namespace

fs::path boinc_server_folder() {
  return fs::weakly_canonical(platform::own_path().parent_path() / "../boinc-server");
}

void require_fit_machine(const fs::path& folder) {
  require_plain_path(folder);
  require_programs();
  if (!platform::is_root()) return;
  require_open_to_others(folder, "Use a place such as /srv");
  require_open_to_others(platform::own_path(), "Install the package residuum-server");
}

void add_users(Changes& changes) {
  if (!platform::is_root()) return;
  for (const std::string name : {kOwnerName, kWebUserName}) {
    if (const auto user = platform::user_named(name)) {
      constexpr unsigned kFirstPerson = 1000;
      if (user->id < kFirstPerson) continue;
      throw InputError(
          fmt::format("the project would run as {}, but that is a person's account. "
                      "Run this as a user of your choice, not as root",
                      name));
    }
    changes.add(fmt::format("add the system user {}", name), [name] {
      platform::run_child(
          {{"/usr/sbin/useradd", "--system", "--home-dir=/nonexistent", "--shell=/usr/sbin/nologin",
            name == kOwnerName ? "--user-group" : fmt::format("--gid={}", kOwnerName), name},
           "/"});
    });
  }
}

void add_cron_job(const fs::path& folder, Changes& changes) {
  std::string name = folder.filename();
  std::ranges::replace(name, '.', '-');  // Cron passes over a file with a dot in its name.
  const fs::path path =
      fmt::format("/etc/cron.d/residuum-{}-{:.8}", name, md5(bytes_of(folder.string())));
  if (!platform::is_root() || fs::exists(path)) return;
  changes.add(fmt::format("add {}, which keeps it running", path.string()), [=] {
    platform::make_folders(path.parent_path());
    platform::write_durably(
        path, bytes_of(fmt::format(fmt::runtime(config_file("hosting/cron")),
                                   fmt::arg("folder", folder.string()),
                                   fmt::arg("program", platform::own_path().string()))));
  });
}

void ask_for_consent() {
  if (!platform::can_ask_user()) return;
  fmt::print("Go on? [Y/n] ");
  static_cast<void>(std::fflush(stdout));
  std::string answer;
  if (!std::getline(std::cin, answer) ||
      !(answer.empty() || in_lower_case(answer).starts_with('y')))
    throw InputError("nothing was changed");
}

}  // namespace residuum::server
