#include <fmt/format.h>
#include <mysql.h>

#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "server/storage/database.hpp"

namespace residuum::server {
namespace {

struct Quoter {
  MYSQL* connection;

  std::string operator()(std::monostate /*null*/) const { return "NULL"; }
  std::string operator()(std::int64_t number) const { return fmt::to_string(number); }
  std::string operator()(double number) const { return fmt::to_string(number); }
  std::string operator()(const std::string& text) const {
    std::string escaped(2 * text.size() + 1, '\0');
    escaped.resize(mysql_real_escape_string(connection, escaped.data(), text.data(), text.size()));
    return "'" + escaped + "'";
  }
  std::string operator()(const Bytes& bytes) const { return "X'" + in_hex(bytes) + "'"; }
};

class Mariadb final : public Database {
 public:
  explicit Mariadb(const Login& login) {
    const unsigned patience_seconds = 120;
    for (const auto option :
         {MYSQL_OPT_CONNECT_TIMEOUT, MYSQL_OPT_READ_TIMEOUT, MYSQL_OPT_WRITE_TIMEOUT}) {
      mysql_options(connection_.get(), option, &patience_seconds);
    }
    mysql_options(connection_.get(), MYSQL_SET_CHARSET_NAME, "utf8mb4");
    const std::size_t colon = login.host.find(':');
    const auto port = colon == std::string::npos ? 0 : std::stoul(login.host.substr(colon + 1));
    check(mysql_real_connect(connection_.get(), login.host.substr(0, colon).c_str(),
                             login.user.c_str(), login.password.c_str(), login.database.c_str(),
                             static_cast<unsigned>(port), nullptr, 0) != nullptr);
  }

  std::int64_t each(const std::string& sql, const Values& values,
                    const std::function<void(Row)>& take) override {
    const std::string query = filled_in(sql, values);
    check(mysql_real_query(connection_.get(), query.data(), query.size()) == 0);
    const std::unique_ptr<MYSQL_RES, decltype(&mysql_free_result)> result(
        mysql_store_result(connection_.get()), mysql_free_result);
    check(result || mysql_field_count(connection_.get()) == 0);
    if (!result) return static_cast<std::int64_t>(mysql_affected_rows(connection_.get()));
    while (MYSQL_ROW found = mysql_fetch_row(result.get())) {
      std::vector<std::optional<std::string>> cells(mysql_num_fields(result.get()));
      for (std::size_t i = 0; i < cells.size(); ++i) {
        if (found[i] != nullptr) cells[i] = found[i];
      }
      take(Row(std::move(cells)));
    }
    return 0;
  }

  void begin() override { run("START TRANSACTION"); }

 private:
  std::string filled_in(const std::string& sql, const Values& values) const {
    std::string query;
    std::size_t next = 0;
    for (const char c : sql) {
      query += c == '?' ? std::visit(Quoter{connection_.get()}, values.at(next++).content)
                        : std::string(1, c);
    }
    return query;
  }

  void check(bool succeeded) const {
    if (!succeeded)
      throw MachineError(fmt::format("BOINC's database: {}", mysql_error(connection_.get())));
  }

  std::unique_ptr<MYSQL, decltype(&mysql_close)> connection_{mysql_init(nullptr), mysql_close};
};

}  // namespace

std::unique_ptr<Database> open_mariadb(const Login& login) {
  return std::make_unique<Mariadb>(login);
}

}  // namespace residuum::server
