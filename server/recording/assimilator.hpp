// What BOINC's script_assimilator calls, to close a job in the ledger.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace residuum::server {

// Takes "JOB_ID UPLOAD", or "--error MASK JOB JOB_ID BATCH". A repeat changes nothing.
void assimilate(const std::filesystem::path& project, const std::vector<std::string>& arguments);

}  // namespace residuum::server
