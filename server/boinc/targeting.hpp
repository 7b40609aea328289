// BOINC's scheduler sends no account two replicas of a job, unless the job is targeted at that
// account. Then it sends one to each machine, and none to anyone else.
#pragma once

#include "server/boinc/project.hpp"

namespace residuum::server {

// Targets at a trusted account the jobs that only its other machines can finish, and lets go of
// those that others should get. Also spares an unreplicated account its second replicas.
void target_trusted_accounts(Project& project);

}  // namespace residuum::server
