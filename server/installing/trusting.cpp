#include "server/installing/trusting.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/json.hpp"
#include "server/boinc/accounts.hpp"
#include "server/boinc/xml.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOption = "enable_assignment";

fs::path upload_key(const Project& project) {
  return project.folder() / project.option("key_dir") / "upload_private";
}

// Not by name, since anyone can take any.
Id user_meant_by(Project& project, const std::string& account) {
  const Id user = project.boinc().integer(
      "SELECT id FROM user WHERE email_addr = ? OR CAST(id AS CHAR) = ?", {account, account});
  if (user != 0) return user;
  throw InputError(fmt::format("no account has the id or the email address {}", excerpt(account)));
}

}  // namespace

void trust_account(Project& project, const std::string& account, std::optional<Trust> trust) {
  const Id user = user_meant_by(project, account);
  if (trust && !can_send_targeted_jobs(project)) allow_targeted_jobs(project);
  set_trust(project.ledger(), user, trust);
}

void print_trusted_accounts(Project& project) {
  Accounts accounts(project);
  const TrustedAccounts trusted = trusted_accounts(project.ledger());
  if (trusted.empty()) fmt::print("No account is trusted\n");
  for (const auto& [user, trust] : trusted) {
    fmt::print(
        "User {} {} is trusted: its machines {}\n", user, excerpt(accounts.name_of(user)),
        trust == Trust::kUnreplicated ? "work unreplicated, with audits" : "replicate one another");
  }
}

bool can_send_targeted_jobs(const Project& project) {
  return project.is_on(kOption) &&
         (fs::status(upload_key(project)).permissions() & fs::perms::group_read) != fs::perms::none;
}

void allow_targeted_jobs(const Project& project) {
  fs::permissions(upload_key(project), fs::perms::group_read, fs::perm_options::add);
  project.edit_config(
      [](pugi::xml_node root) { child_or_new(root.child("config"), kOption).text().set(1); });
}

}  // namespace residuum::server
