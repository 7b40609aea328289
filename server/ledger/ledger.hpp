// The ledger: what was issued, what came of it, and who did it. schema.sql describes its tables,
// and all SQL on them is in this folder.
#pragma once

#include "server/storage/database.hpp"

namespace residuum::server {

class Ledger final : public Database {
 public:
  // Makes the tables if the file is new, and upgrades those of 1.0.0. Refuses a ledger of a later
  // release.
  Ledger(const std::filesystem::path& path, std::filesystem::path retractions_path);
  // One that ends with this object.
  Ledger() : Ledger("", "") {}

  std::int64_t each(const std::string& sql, const Values& values,
                    const std::function<void(Row)>& take) override {
    return tables_->each(sql, values, take);
  }
  void begin() override { tables_->begin(); }

  // The copy of its retractions, which outlives a restore. It is opened when first used.
  Database& retractions();
  void add_retractions_from(const std::filesystem::path& file);

  // Others may be writing meanwhile.
  void copy_to(const std::filesystem::path& tables, const std::filesystem::path& retracted);

 private:
  std::unique_ptr<Database> tables_;
  std::filesystem::path retractions_path_;
  std::unique_ptr<Database> retractions_;
};

}  // namespace residuum::server
