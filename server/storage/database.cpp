#include "server/storage/database.hpp"

#include "core/base/errors.hpp"

namespace residuum::server {

std::int64_t Database::run(const std::string& sql, const Values& values) {
  return each(sql, values, [](const Row& /*row*/) {});
}

void Database::run_script(std::string_view sql) {
  for (std::size_t end = 0; (end = sql.find(";\n")) != std::string_view::npos;
       sql.remove_prefix(end + 1)) {
    run(std::string(sql.substr(0, end)));
  }
}

std::vector<Row> Database::rows(const std::string& sql, const Values& values) {
  std::vector<Row> all;
  each(sql, values, [&](Row found) { all.push_back(std::move(found)); });
  return all;
}

std::optional<Row> Database::row(const std::string& sql, const Values& values) {
  std::vector<Row> all = rows(sql, values);
  return all.empty() ? std::nullopt : std::optional(std::move(all.front()));
}

std::vector<std::string> Database::texts(const std::string& sql, const Values& values) {
  std::vector<std::string> found;
  each(sql, values, [&](const Row& row) { found.push_back(row.text(0)); });
  return found;
}

std::vector<Id> Database::ids(const std::string& sql, const Values& values) {
  std::vector<Id> found;
  each(sql, values, [&](const Row& row) { found.push_back(row.integer(0)); });
  return found;
}

std::int64_t Database::integer(const std::string& sql, const Values& values) {
  const auto found = row(sql, values);
  return found ? found->integer(0) : 0;
}

void Database::atomically(const std::function<void()>& work) {
  if (in_transaction_) return work();
  begin();
  in_transaction_ = true;
  try {
    work();
    run("COMMIT");
    in_transaction_ = false;
  } catch (...) {
    in_transaction_ = false;
    try {
      run("ROLLBACK");
    } catch (const MachineError&) {  // NOLINT(bugprone-empty-catch): the first failure says more.
    }
    throw;
  }
}

}  // namespace residuum::server
