// `residuum-admin trust`: accounts whose machines may check one another.
#pragma once

#include "server/boinc/project.hpp"
#include "server/ledger/trust.hpp"

namespace residuum::server {

// `account` is an id or an email address. Throws InputError.
void trust_account(Project& project, const std::string& account, std::optional<Trust> trust);
void print_trusted_accounts(Project& project);

// The scheduler needs an option for that, and the key that signs upload certificates.
bool can_send_targeted_jobs(const Project& project);
void allow_targeted_jobs(const Project& project);

}  // namespace residuum::server
