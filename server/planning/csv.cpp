#include "server/planning/csv.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>

namespace residuum::server {
namespace {

constexpr std::size_t kMaxCells = 16'384;  // As in a spreadsheet.

// libcsv, fed a line at a time so that each row knows its line.
class RowReader {
 public:
  explicit RowReader(char delimiter) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
    csv_set_blk_size(&parser_, 1 << 20);
    // It would take a tab for padding, and so lose empty cells.
    csv_set_space_func(&parser_, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  }
  RowReader(const RowReader&) = delete;
  RowReader& operator=(const RowReader&) = delete;
  ~RowReader() { csv_free(&parser_); }

  // Returns whether the line ends a row.
  bool feed(std::string_view line, std::size_t number) {
    if (!is_in_row_) {
      row_ = {number, {}};
      quotes_ = 0;
    }
    quotes_ += std::ranges::count(line, '"');
    is_in_row_ = true;
    for (const std::string_view part : {line, std::string_view("\n")}) {
      if (csv_parse(&parser_, part.data(), part.size(), end_cell, end_row, this) != part.size())
        throw std::bad_alloc();
    }
    if (row_.cells.size() > kMaxCells)
      throw InputError(fmt::format("line {}: over {} columns", row_.line, kMaxCells));
    // The library would read on to the next quote, and so swallow rows.
    if (is_in_row_ && quotes_ % 2 == 0)
      throw BadQuotes(fmt::format("line {}: text follows a closing quote", number));
    return !is_in_row_;
  }

  bool is_in_row() const { return is_in_row_; }
  const CsvRow& row() const { return row_; }

 private:
  static void end_cell(void* text, std::size_t size, void* reader) {
    std::vector<std::string>& cells = static_cast<RowReader*>(reader)->row_.cells;
    if (cells.size() <= kMaxCells)
      cells.push_back(size > 0 ? std::string(static_cast<const char*>(text), size) : "");
  }
  static void end_row(int /*last_byte*/, void* reader) {
    static_cast<RowReader*>(reader)->is_in_row_ = false;
  }

  csv_parser parser_{};
  CsvRow row_;
  bool is_in_row_ = false;
  std::ptrdiff_t quotes_ = 0;  // In this row.
};

// A spreadsheet's #N/A is no comment, but PowerShell's #TYPE line is.
std::string_view without_comment(std::string_view line) {
  if (line == "#" || line.starts_with("#TYPE ")) return "";
  const std::string_view front = line.substr(0, line.find("# "));
  const bool is_quoted = std::ranges::count(front, '"') % 2 == 1;
  return is_quoted ? line : front;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

}  // namespace

void for_each_csv_row(std::string_view text, char delimiter,
                      const std::function<bool(const CsvRow&)>& take) {
  RowReader reader(delimiter);
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    if (!reader.is_in_row()) {
      line = without_comment(line);
      if (line.find_first_not_of(' ') == std::string_view::npos) continue;
    }
    if (reader.feed(line, number) && !take(reader.row())) return;
  }
  if (reader.is_in_row())
    throw BadQuotes(fmt::format("line {}: a quotation never ends", reader.row().line));
}

}  // namespace residuum::server
