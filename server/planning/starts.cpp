#include "server/planning/starts.hpp"

#include <fmt/format.h>

#include <regex>

#include "core/base/errors.hpp"
#include "core/base/typed.hpp"

namespace residuum::server {
namespace {

mpz_class start_in(const char* option, const std::string& text, const Interval& allowed) {
  const auto start = parse_start(text);
  if (!start) {
    throw InputError(fmt::format("{} must be a number such as 2^71, 2^71+2^60 or 1,000, not {}",
                                 option, excerpt(text)));
  }
  if (*start < allowed.first || *start > allowed.stop) {
    throw InputError(fmt::format("{} must be from {} to {}", option,
                                 with_commas(decimal(allowed.first)),
                                 with_commas(decimal(allowed.stop))));
  }
  return *start;
}

}  // namespace

std::optional<mpz_class> parse_start(std::string_view text) {
  constexpr std::size_t kMaxBytes = 200;
  if (text.size() > kMaxBytes) return std::nullopt;
  static const std::regex term(R"( *([+-]) *([\d,]+) *(?:(?:\^|\*\*) *(\d{1,3}) *)?)");
  mpz_class sum;
  std::smatch parts;
  for (std::string rest = fmt::format("+{}", text); !rest.empty(); rest = parts.suffix()) {
    if (!std::regex_search(rest, parts, term, std::regex_constants::match_continuous))
      return std::nullopt;
    const auto digits = typed_digits(parts.str(2));
    if (!digits) return std::nullopt;
    mpz_class value = parse_decimal(*digits).value();
    if (parts[3].matched) mpz_pow_ui(value.get_mpz_t(), value.get_mpz_t(), std::stoul(parts[3]));
    sum += parts[1] == '+' ? value : -value;
  }
  return sum >= 0 ? std::optional(sum) : std::nullopt;
}

Bounds tasks_holding(const std::string& first, const std::string& last, const SearchSpace& space) {
  if (!space.cuts_jobs_by_time() || !space.starts_covered({0, 0}))
    throw InputError("--from-start and --to-start are for collatz campaigns");
  if (first.empty() || last.empty()) throw InputError("give both --from-start and --to-start");
  const mpz_class task_size = space.interval_of({0, 0}).stop;
  const mpz_class stop = space.interval_of(space.bounds()).stop;
  const mpz_class from = start_in("--from-start", first, {0, stop - 1});
  const mpz_class to = start_in("--to-start", last, {from, stop});
  // A task begins with an even start, which falls at once. So 2^72 does not add a task to 2^72 - 1.
  const mpz_class last_needed = to > from ? to - 1 : to;
  return {low_64_bits(from / task_size), low_64_bits(last_needed / task_size)};
}

}  // namespace residuum::server
