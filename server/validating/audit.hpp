// Two replicas that agree may both be wrong, by fault or by design. An audit tests their outcome in
// a way that neither could foresee.
#pragma once

#include "server/boinc/project.hpp"
#include "server/ledger/claims.hpp"

namespace residuum::server {

// Records the claim: as upheld or refuted if the server could tell, or else as under audit, with
// check jobs planned for other users. A pair that cannot have colluded gets only what the server
// can do itself, since a lab may have no third machine.
Claim audit(Project& project, const JobRecord& job, const Outcome& outcome,
            bool is_free_of_collusion);

// The server's own word, which can cost a volunteer's credit, and so must be given twice.
OutcomePtr compute_twice(Project& project, const WorkUnit& unit);

}  // namespace residuum::server
