// Who has lately asked the scheduler for work.
#pragma once

#include "server/storage/database.hpp"

namespace residuum::server {

inline constexpr int kActiveDays = 7;

// Up to more than any job has had replicas.
std::vector<Id> active_users(Database& boinc, bool with_gpu, int days = kActiveDays);
std::vector<Id> active_hosts(Database& boinc, Id user, bool with_gpu);

}  // namespace residuum::server
