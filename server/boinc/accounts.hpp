// Users' names. The ledger holds only their ids, so a name is gone once its account is deleted.
#pragma once

#include <map>

#include "server/boinc/project.hpp"

namespace residuum::server {

class Accounts {
 public:
  explicit Accounts(Project& project) : project_(project) {}

  // Untrusted text. Empty for a deleted account.
  const std::string& name_of(Id user) {
    if (!names_.contains(user)) {
      const auto found = project_.boinc().row(
          "SELECT name FROM user WHERE id = ? AND LEFT(authenticator, 7) <> 'deleted'", {user});
      names_[user] = found ? found->text(0) : "";
    }
    return names_.at(user);
  }

  // One who hides their computers wants no result to be shown under their name.
  bool is_hidden(Id user) {
    return project_.boinc().integer("SELECT show_hosts FROM user WHERE id = ?", {user}) == 0;
  }

 private:
  Project& project_;
  std::map<Id, std::string> names_;
};

}  // namespace residuum::server
