// The ledger: what was issued, what came of it, and who did it. schema.sql describes its tables.
#pragma once

#include "server/storage/database.hpp"

namespace residuum::server {

// Makes the tables if the file is new, and upgrades those of 1.0.0. Refuses a ledger of a later
// release.
std::unique_ptr<Database> open_ledger(const std::filesystem::path& path);

// The copy of its retractions, which outlives a restore.
std::unique_ptr<Database> open_retractions(const std::filesystem::path& path);

}  // namespace residuum::server
