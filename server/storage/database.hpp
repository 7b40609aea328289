// One way to talk to both databases. Values always travel apart from the SQL, in place of each `?`.
// Every failure throws a MachineError.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/bytes.hpp"

namespace residuum::server {

using Id = std::int64_t;

// An enum is stored by name. Its namespace has a names_of(), which lists them in order.
template <typename T>
concept Named = requires(T value) {
  names_of(value);
};

template <Named T>
std::string_view name_of(T value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

struct Value {
  template <std::integral T>
  Value(T number) : content(static_cast<std::int64_t>(number)) {}
  template <Named T>
  Value(T value) : Value(name_of(value)) {}
  Value(double number) : content(number) {}
  Value(std::string text) : content(std::move(text)) {}
  Value(std::string_view text) : content(std::string(text)) {}
  Value(const char* text) : content(std::string(text)) {}
  Value(Bytes bytes) : content(std::move(bytes)) {}
  template <typename T>
  Value(const std::optional<T>& maybe) {
    if (maybe) content = Value(*maybe).content;
  }

  std::variant<std::monostate, std::int64_t, double, std::string, Bytes> content;
};

using Values = std::vector<Value>;

// Null reads as empty text or as zero, and a blob as text.
class Row {
 public:
  explicit Row(std::vector<std::optional<std::string>> cells) : cells_(std::move(cells)) {}

  const std::optional<std::string>& maybe_text(std::size_t i) const { return cells_.at(i); }
  std::string text(std::size_t i) const { return cells_.at(i).value_or(""); }
  std::optional<Id> maybe_id(std::size_t i) const {
    return cells_.at(i) ? std::optional(integer(i)) : std::nullopt;
  }
  std::int64_t integer(std::size_t i) const { return std::stoll(cells_.at(i).value_or("0")); }
  template <Named T>
  T named(std::size_t i) const {
    const auto names = names_of(T{});
    return static_cast<T>(std::ranges::find(names, text(i)) - names.begin());
  }
  // Not std::stod, which throws on the tiniest numbers.
  double real(std::size_t i) const { return std::strtod(text(i).c_str(), nullptr); }

 private:
  std::vector<std::optional<std::string>> cells_;
};

class Database {
 public:
  virtual ~Database() = default;

  // Returns the number of rows changed.
  virtual std::int64_t each(const std::string& sql, const Values& values,
                            const std::function<void(Row)>& take) = 0;
  virtual void begin() = 0;

  std::int64_t run(const std::string& sql, const Values& values = {});
  // Each statement ends with a semicolon at the end of a line.
  void run_script(std::string_view sql);
  std::vector<Row> rows(const std::string& sql, const Values& values = {});
  std::optional<Row> row(const std::string& sql, const Values& values = {});
  // The first cell of each row.
  std::vector<std::string> texts(const std::string& sql, const Values& values = {});
  std::vector<Id> ids(const std::string& sql, const Values& values = {});
  // The first cell, or zero if there is none.
  std::int64_t integer(const std::string& sql, const Values& values = {});

  // All of `work` or none of it. An inner call joins the outer one.
  void atomically(const std::function<void()>& work);

 private:
  bool in_transaction_ = false;
};

// In WAL mode, so that readers hold up no writer. A new file is for its owner alone.
std::unique_ptr<Database> open_sqlite(const std::filesystem::path& path);

struct Login {
  std::string host;  // Perhaps with ":port".
  std::string user;
  std::string password;
  std::string database;
};

std::unique_ptr<Database> open_mariadb(const Login& login);

}  // namespace residuum::server
