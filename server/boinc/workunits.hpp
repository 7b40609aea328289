// Putting jobs into BOINC's queue, and taking them out.
#pragma once

#include <set>

#include "server/boinc/project.hpp"
#include "server/ledger/trust.hpp"

namespace residuum::server {

// Creates the job's workunit, which none of these parties will get. A repeat does no harm, and
// finishes what a kill cut short.
void create_workunit(Project& project, const JobRecord& job, const Machines& barred);

// Cancels the workunit, if there is one. Returns false, and leaves it, if it was sent to someone.
bool withdraw_workunit(Project& project, const std::string& name);

// Of workunits that have a replica still to send.
std::int64_t queue_depth(Project& project, const std::string& app);

// The unfinished jobs of which some replica has been sent.
std::set<std::string> jobs_under_way(Project& project);

bool workunit_exists(Project& project, const std::string& name);
// Whether BOINC has yet to hand the job to the assimilator.
bool is_live(Project& project, const std::string& name);

// For a workunit that came by remote submission. Throws InputError if it holds no work of ours.
WorkUnit read_submitted_work(Project& project, const std::string& name);

}  // namespace residuum::server
