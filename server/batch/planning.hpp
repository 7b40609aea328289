// `residuum-admin batch plan` and `batch audit`. Both throw InputError.
#pragma once

#include "server/batch/slurm.hpp"
#include "server/planning/campaign_request.hpp"

namespace residuum::server {

// The same request again mends the folder, and may have other options for Slurm.
void plan_batch(const std::filesystem::path& folder, const CampaignRequest& request,
                const SlurmOptions& options);

// A new batch within the folder. It repeats random slices of the finished units, or whole units
// where work has no slices.
void plan_audit(const std::filesystem::path& folder, Unit count, const SlurmOptions& options);

}  // namespace residuum::server
