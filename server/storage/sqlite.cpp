#include <fmt/format.h>
#include <sqlite3.h>

#include "core/base/errors.hpp"
#include "core/platform/files.hpp"
#include "server/storage/database.hpp"

namespace residuum::server {
namespace {

using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

struct Binder {
  sqlite3_stmt* statement;
  int place;

  int operator()(std::monostate /*null*/) const { return sqlite3_bind_null(statement, place); }
  int operator()(std::int64_t number) const { return sqlite3_bind_int64(statement, place, number); }
  int operator()(double number) const { return sqlite3_bind_double(statement, place, number); }
  int operator()(const std::string& text) const {
    return sqlite3_bind_text(statement, place, text.data(), static_cast<int>(text.size()), nullptr);
  }
  int operator()(const Bytes& bytes) const {
    return sqlite3_bind_blob64(statement, place, bytes.data(), bytes.size(), nullptr);
  }
};

Row current_row(sqlite3_stmt* statement) {
  std::vector<std::optional<std::string>> cells;
  for (int i = 0; i < sqlite3_column_count(statement); ++i) {
    const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, i));
    const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement, i));
    cells.push_back(text != nullptr ? std::optional(std::string(text, size)) : std::nullopt);
  }
  return Row(std::move(cells));
}

class Sqlite final : public Database {
 public:
  explicit Sqlite(std::filesystem::path path) : path_(std::move(path)) {
    // SQLite gives its journals the same mode, and reports any failure.
    platform::try_to_make_private_file(path_);
    sqlite3* opened = nullptr;
    const int status = sqlite3_open(path_.c_str(), &opened);
    connection_.reset(opened);
    check(status);
    constexpr int kPatienceMilliseconds = 60'000;
    sqlite3_busy_timeout(opened, kPatienceMilliseconds);
    check(sqlite3_exec(
        opened, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON",
        nullptr, nullptr, nullptr));
  }

  std::int64_t each(const std::string& sql, const Values& values,
                    const std::function<void(Row)>& take) override {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &prepared, nullptr));
    const Statement statement(prepared, sqlite3_finalize);
    int place = 0;
    for (const Value& value : values) check(std::visit(Binder{prepared, ++place}, value.content));
    int status = SQLITE_OK;
    while ((status = sqlite3_step(prepared)) == SQLITE_ROW) take(current_row(prepared));
    check(status);
    return sqlite3_changes(connection_.get());
  }

  // Takes the write lock at once, so that what the transaction reads stays true.
  void begin() override { run("BEGIN IMMEDIATE"); }

 private:
  void check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_DONE) return;
    throw MachineError(fmt::format("{}: {}", path_.string(), sqlite3_errmsg(connection_.get())));
  }

  std::filesystem::path path_;
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> connection_{nullptr, sqlite3_close};
};

}  // namespace

std::unique_ptr<Database> open_sqlite(const std::filesystem::path& path) {
  return std::make_unique<Sqlite>(path);
}

}  // namespace residuum::server
