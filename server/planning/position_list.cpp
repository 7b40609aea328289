#include "server/planning/position_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/errors.hpp"
#include "core/base/integer.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/base/typed.hpp"
#include "core/platform/files.hpp"
#include "server/planning/csv.hpp"

namespace residuum::server {
namespace {

constexpr std::size_t kMaxBytes = 64 << 20;
constexpr std::size_t kLongestPosition = 40;
constexpr std::size_t kLastHeadingLine = 100;

// What empty cells leave beside a value, under another delimiter.
std::string_view trimmed(std::string_view cell) {
  constexpr std::string_view kPadding = " \t;";
  cell.remove_prefix(std::min(cell.find_first_not_of(kPadding), cell.size()));
  return cell.substr(0, cell.find_last_not_of(kPadding) + 1);
}

std::vector<std::string_view> filled_cells(const CsvRow& row) {
  std::vector<std::string_view> cells;
  std::ranges::transform(row.cells, std::back_inserter(cells), trimmed);
  std::erase(cells, "");
  return cells;
}

// Exponent, exponents, "Task ID" and task_id all do.
bool is_heading_for(std::string_view cell, std::string_view name) {
  const std::string heading = in_lower_case(trimmed(cell));
  if (name == "exponent" && heading == "p") return true;
  const auto is_name_with = [&](std::string_view end) {
    return heading == fmt::format("{}{}", name, end);
  };
  return std::ranges::any_of(std::array{"", "s", "id", " id", "_id", " ids", "_ids"}, is_name_with);
}

[[noreturn]] void refuse(const CsvRow& row, const std::string& reason) {
  throw InputError(fmt::format("line {}: {}", row.line, reason));
}

struct Heading {
  char delimiter = ',';
  std::size_t line = 0;
  std::size_t column = 0;
  std::size_t columns = 0;
};

// Titles may stand above it, but no position.
std::optional<Heading> find_heading(std::string_view text, char delimiter,
                                    std::string_view name) try {
  std::optional<Heading> heading;
  for_each_csv_row(text, delimiter, [&](const CsvRow& row) {
    const auto is_wanted = [&](const std::string& cell) { return is_heading_for(cell, name); };
    const auto named = std::ranges::count_if(row.cells, is_wanted);
    if (named > 1) refuse(row, fmt::format("two columns are headed {}", name));
    const std::vector<std::string_view> filled = filled_cells(row);
    if (named == 1) {
      const auto column = std::ranges::find_if(row.cells, is_wanted) - row.cells.begin();
      heading = {delimiter, row.line, static_cast<std::size_t>(column), row.cells.size()};
    }
    return !heading && row.line < kLastHeadingLine &&
           (filled.empty() || !parse_position(filled.front()));
  });
  return heading;
} catch (const BadQuotes&) {
  return std::nullopt;
}

void add(PositionList& positions, const CsvRow& row, std::string_view cell) {
  const auto position = parse_position(cell);
  if (!position) refuse(row, "expected one whole number, not " + excerpt(cell));
  positions.emplace(*position, row.line);
}

PositionList read_column(std::string_view text, const Heading& heading) {
  PositionList positions;
  for_each_csv_row(text, heading.delimiter, [&](const CsvRow& row) {
    const std::vector<std::string_view> filled = filled_cells(row);
    if (row.line <= heading.line || filled.empty()) return true;
    // With one column, a comma can only part thousands.
    if (heading.columns == 1) {
      const std::string whole =
          fmt::to_string(fmt::join(row.cells, std::string(1, heading.delimiter)));
      add(positions, row, trimmed(whole.substr(0, whole.find_last_not_of(heading.delimiter) + 1)));
      return true;
    }
    for (std::size_t i = heading.columns; i < row.cells.size(); ++i) {
      if (!trimmed(row.cells[i]).empty()) refuse(row, "it has more cells than the heading");
    }
    add(positions, row,
        heading.column < row.cells.size() ? trimmed(row.cells[heading.column]) : "");
    return true;
  });
  return positions;
}

// Lines without a digit may come first, as titles or as a heading in other words.
PositionList read_only_column(std::string_view text, char delimiter, std::string_view name) {
  PositionList positions;
  for_each_csv_row(text, delimiter, [&](const CsvRow& row) {
    const std::vector<std::string_view> filled = filled_cells(row);
    const auto is_words = [](std::string_view cell) {
      return !cell.starts_with('#') && cell.find_first_of("0123456789") == std::string_view::npos;
    };
    if (filled.empty() || (positions.empty() && std::ranges::all_of(filled, is_words))) return true;
    if (filled.size() > 1) {
      refuse(row, fmt::format("{} may be several columns. Put the heading {} above the one that is "
                              "meant; above a lone column, it lets commas part thousands",
                              excerpt(fmt::to_string(fmt::join(filled, ","))), excerpt(name)));
    }
    add(positions, row, filled.front());
    return true;
  });
  return positions;
}

PositionList positions_in(std::string_view text, std::string_view name) {
  constexpr std::string_view kHint = "sep=";
  const bool has_hint = text.starts_with(kHint) && text.size() > kHint.size();
  const std::string_view delimiters = has_hint ? text.substr(kHint.size(), 1) : ",;\t";
  if (delimiters.find_first_of("\r\n\"") != std::string_view::npos)
    throw InputError("line 1: sep= names no delimiter");
  std::optional<Heading> widest;
  for (const char delimiter : delimiters) {
    const auto heading = find_heading(text, delimiter, name);
    if (heading && (!widest || heading->columns > widest->columns)) widest = heading;
  }
  if (widest) return read_column(text, *widest);
  // Quotes that do not fit one delimiter tell of another.
  for (const char delimiter : delimiters.substr(0, delimiters.size() - 1)) {
    try {
      return read_only_column(text, delimiter, name);
    } catch (const BadQuotes&) {
      continue;
    }
  }
  return read_only_column(text, delimiters.back(), name);
}

}  // namespace

std::optional<std::uint64_t> parse_position(std::string_view text) {
  const auto digits = text.size() <= kLongestPosition ? typed_digits(text) : std::nullopt;
  if (!digits) return std::nullopt;
  const mpz_class number = parse_decimal(*digits).value();
  return number.fits_ulong_p() ? std::optional(low_64_bits(number)) : std::nullopt;
}

PositionList parse_position_list(ByteView file, std::string_view name) {
  if (file.size() > kMaxBytes) throw InputError("larger than the limit of 64 MiB");
  PositionList positions = positions_in(to_utf8(file), name);
  if (positions.empty()) throw InputError("it lists nothing");
  return positions;
}

PositionList read_position_list(const std::filesystem::path& path, std::string_view name) try {
  return parse_position_list(platform::read_file(path, kMaxBytes + 1), name);
} catch (const std::runtime_error& error) {
  throw InputError(fmt::format("{}: {}", path.string(), error.what()));
}

}  // namespace residuum::server
