#include "server/ledger/ledger.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"
#include "server/embedded.hpp"

namespace residuum::server {

std::unique_ptr<Database> open_ledger(const std::filesystem::path& path) {
  constexpr int kSchemaVersion = 1;
  auto ledger = open_sqlite(path);
  const auto version = [&] { return ledger->integer("PRAGMA user_version"); };
  if (version() == 0) {
    ledger->run("PRAGMA journal_mode = WAL");
    ledger->atomically([&] {
      if (version() != 0) return;
      std::string_view rest = asset_file("ledger/schema.sql");
      for (std::size_t end = 0; (end = rest.find(";\n")) != std::string_view::npos;
           rest.remove_prefix(end + 1)) {
        ledger->run(std::string(rest.substr(0, end)));
      }
      ledger->run(fmt::format("PRAGMA user_version = {}", kSchemaVersion));
    });
  }
  if (version() != kSchemaVersion) {
    throw MachineError(fmt::format("{} has schema {}, from a later release; this one reads {}",
                                   path.string(), version(), kSchemaVersion));
  }
  return ledger;
}

}  // namespace residuum::server
