#include "server/boinc/hosts.hpp"

#include "server/common/log.hpp"

namespace residuum::server {

std::vector<Id> active_users(Database& boinc, bool with_gpu, int days) {
  return boinc.ids(
      "SELECT DISTINCT userid FROM host WHERE userid > 0 AND rpc_time > ? AND p_ngpus >= ? "
      "LIMIT 50",
      {now() - days * kDay, with_gpu});
}

std::vector<Id> active_hosts(Database& boinc, Id user, bool with_gpu) {
  return boinc.ids("SELECT id FROM host WHERE userid = ? AND rpc_time > ? AND p_ngpus >= ?",
                   {user, now() - kActiveDays * kDay, with_gpu});
}

}  // namespace residuum::server
