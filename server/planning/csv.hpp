// The rows of a table that a spreadsheet saved, or a person typed.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/errors.hpp"

namespace residuum::server {

// Its quotes do not fit the delimiter.
class BadQuotes : public InputError {
 public:
  using InputError::InputError;
};

struct CsvRow {
  std::size_t line = 0;  // Its first, counted from 1.
  std::vector<std::string> cells;
};

// Goes on while `take` returns true. Blank lines, and comments after "# ", are passed over. Throws
// InputError.
void for_each_csv_row(std::string_view text, char delimiter,
                      const std::function<bool(const CsvRow&)>& take);

}  // namespace residuum::server
