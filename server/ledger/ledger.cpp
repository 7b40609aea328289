#include "server/ledger/ledger.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "server/common/embedded.hpp"
#include "server/ledger/discoveries.hpp"

namespace residuum::server {
namespace {

constexpr int kSchemaVersion = 5;

void create_tables(Ledger& ledger) {
  ledger.run_script(asset_file("ledger/schema.sql"));
}

void upgrade_version_2(Ledger& ledger) {
  const std::string_view steps = asset_file("ledger/from_version_2.sql");
  const std::size_t middle = steps.find("-- schema.sql runs here.");
  ledger.run_script(steps.substr(0, middle));
  create_tables(ledger);
  ledger.run_script(steps.substr(middle));
  review_claimed_primes(ledger);
}

}  // namespace

Ledger::Ledger(const std::filesystem::path& path, std::filesystem::path retractions_path)
    : tables_(open_sqlite(path)), retractions_path_(std::move(retractions_path)) {
  const auto version = [&] { return integer("PRAGMA user_version"); };
  const auto needs_tables = [&] { return version() < kSchemaVersion && version() != 1; };
  if (needs_tables()) {
    atomically([&] {
      if (!needs_tables()) return;  // Another process was first.
      version() == 2 ? upgrade_version_2(*this) : create_tables(*this);
      run(fmt::format("PRAGMA user_version = {}", kSchemaVersion));
    });
  }
  if (version() != kSchemaVersion) {
    throw MachineError(fmt::format("{} has schema {}, from {} release; this one reads {}",
                                   path.string(), version(),
                                   version() > kSchemaVersion ? "a later" : "no", kSchemaVersion));
  }
}

Database& Ledger::retractions() {
  if (retractions_) return *retractions_;
  auto opened = open_sqlite(retractions_path_);
  opened->run(
      "CREATE TABLE IF NOT EXISTS retractions (job TEXT NOT NULL, question TEXT NOT NULL, "
      "digest TEXT NOT NULL, PRIMARY KEY (question, digest, job))");
  retractions_ = std::move(opened);
  return *retractions_;
}

void Ledger::add_retractions_from(const std::filesystem::path& file) {
  retractions().run("ATTACH ? AS other", {file.string()});
  retractions().run("INSERT OR IGNORE INTO retractions SELECT * FROM other.retractions");
  retractions().run("DETACH other");
}

void Ledger::copy_to(const std::filesystem::path& tables, const std::filesystem::path& retracted) {
  run("VACUUM INTO ?", {tables.string()});
  retractions().run("VACUUM INTO ?", {retracted.string()});
}

}  // namespace residuum::server
