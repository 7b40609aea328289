#include "client/runtime/cpu_search_device.hpp"

namespace residuum {

Steps CpuSearchDevice::check_tables() const {
  for (const auto& [table, hash] : hashes_) {
    if (std::hash<std::string_view>()(table) != hash)
      throw FailedCheck(Fault::kTable, "a table had changed in memory");
  }
  co_return;
}

void CpuSearchDevice::watch_bytes(std::string_view table) {
  hashes_.emplace_back(table, std::hash<std::string_view>()(table));
}

}  // namespace residuum
