#include "core/mersenne/gimps/assignment.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/errors.hpp"
#include "core/base/typed.hpp"
#include "core/mersenne/factoring/bounds.hpp"
#include "core/mersenne/gimps/line_values.hpp"
#include "core/mersenne/gimps/text_file.hpp"
#include "core/mersenne/proof_power.hpp"
#include "core/mersenne/work.hpp"

namespace residuum::gimps {
namespace {

using namespace mersenne;

constexpr const char* kDepth = "depth of trial division";
constexpr const char* kTestsSaved = "count of tests saved";
// Beside the fields of a test: the depth, and the tests that a factor would save.
constexpr const char* kProspect = "prospect";
constexpr Bounds kB1Range{2, kMaxStageBound};
constexpr Bounds kB2Range{0, kMaxStageBound};

// From `B1=x,B2=y;` before the keyword.
struct GivenBounds {
  std::optional<std::uint64_t> b1;
  std::optional<std::uint64_t> b2;
};

std::uint32_t checked_exponent(const Json& exponent) {
  Fields fields(Json::object({{"exponent", exponent}}));
  return take_exponent(fields);
}

// A power more halves the certificate and doubles the disk, so it takes four times the exponent.
unsigned usual_proof_power(std::uint32_t exponent) {
  const double power = 10 + std::floor(std::log2(exponent / 60e6) / 2);
  return static_cast<unsigned>(std::clamp<double>(power, 0, kMaxProofPower));
}

Json ll_in(LineValues& values, const GivenBounds& /*given*/) {
  Json work = {{"kind", "ll"}, {"exponent", values.take_exponent()}};
  const auto depth = values.take_any_small_number(kDepth);
  // A factor spares the test and its double check.
  if (values.take_any_whole_number("mark of P-1", {0, 1}) == 0U) work[kProspect] = {*depth, 2};
  return work;
}

Json prp_in(LineValues& values, const GivenBounds& /*given*/) {
  Json work = {{"kind", "prp"}, {"exponent", values.take_mersenne_number()}};
  const auto depth = values.take_any_small_number(kDepth);
  if (const auto saved = values.take_any_small_number(kTestsSaved); saved > 0)
    work[kProspect] = {*depth, *saved};
  const auto base = values.take_any_whole_number("base", {0, UINT32_MAX});
  if (base && values.rest().empty()) {
    throw InputError("it has a base but no residue type; a fraction is written with a dot");
  }
  if (base > 0U && base != 3U) throw InputError("only base 3 can be done");
  const auto type = values.take_any_whole_number("residue type", {0, 5}).value_or(0);
  if (type != 0 && type != 5 && (type != 1 || values.has_factors())) {
    throw InputError("only residue type 1 can be done, or 5 with known factors");
  }
  work["known_factors"] = values.take_factors();
  return work;
}

Json tf_in(LineValues& values, const GivenBounds& /*given*/) {
  Json work = {{"kind", "tf"}, {"exponent", values.take_exponent()}};
  // PrimeNet writes 0 for a number that has had no trial.
  work["bits_from"] = std::max<std::uint64_t>(values.take_whole_number("first depth", {0, 94}), 1);
  work["bits_to"] = values.take_whole_number("last depth", {2, 95});
  return work;
}

Json cert_in(LineValues& values, const GivenBounds& /*given*/) {
  Json work = {{"kind", "cert"}, {"exponent", values.take_mersenne_number()}};
  work["squarings"] = values.take_whole_number("count of squarings", {1, kMaxIterations});
  return work;
}

// A bound that is not given is the best. As in Prime95, a B2 of 0 is at least 100 B1.
Json factoring_with(std::uint32_t exponent, GivenBounds given, LineValues& values) {
  if (given.b2 == 0U) {
    const StageBounds best = best_bounds(Method::kPm1, {exponent}, {given.b1.value_or(0), 0});
    given = {best.b1, std::min(std::max(best.b2, 100 * best.b1), kMaxStageBound)};
  }
  Json work = {{"kind", "pm1"}, {"exponent", exponent}, {"known_factors", values.take_factors()}};
  if (given.b1) work["b1"] = *given.b1;
  if (given.b2) work["b2"] = *given.b2;
  return work;
}

Json pfactor_in(LineValues& values, const GivenBounds& given) {
  Prospect prospect{checked_exponent(values.take_mersenne_number())};
  prospect.factored_bits = values.take_any_small_number(kDepth);
  prospect.tests_saved = std::max(values.take_any_small_number(kTestsSaved).value_or(1), 0.1);
  if (given.b1 || given.b2) return factoring_with(prospect.exponent, given, values);
  const StageBounds best = best_bounds(Method::kPm1, prospect);
  return factoring_with(prospect.exponent, {best.b1, best.b2}, values);
}

// Of the values after the number, 12,500,0 and 20,500,30,250 are within every range. Yet they are
// likelier to be two bounds with commas in them.
void refuse_bounds_with_commas(const std::deque<std::string>& rest) {
  const bool is_b1_grouped = rest.size() > 2 && rest[0].size() <= 3 && rest[1].size() == 3;
  if (!is_b1_grouped || !(rest.size() == 3 ? rest[2] == "0" : rest[3].size() == 3)) return;
  throw InputError(fmt::format(
      "its B1 could be {0} or {0}{1}; write each number without commas between its digits, and "
      "leave out what follows B2",
      rest[0], rest[1]));
}

Json pminus1_in(LineValues& values, const GivenBounds& given) {
  const std::uint32_t exponent = checked_exponent(values.take_mersenne_number());
  if (values.rest().empty()) return factoring_with(exponent, given, values);
  refuse_bounds_with_commas(values.rest());
  const std::uint64_t b1 = values.take_whole_number("B1", kB1Range);
  const std::uint64_t b2 = values.take_whole_number("B2", kB2Range);
  values.take_any_small_number(kDepth);
  const auto start = values.take_any_whole_number("start of stage 2",
                                                  {0, b2 == 0 ? kMaxStageBound : std::max(b1, b2)});
  // A B2 below B1 means no stage 2. With a start for it, it is likelier to be as in 12,34,567.
  if (start > 0U && b2 != 0 && b2 < b1) {
    throw InputError(
        "its B2 is below B1, yet stage 2 has a start; write each number without commas");
  }
  const GivenBounds bounds{given.b1.value_or(b1),
                           given.b2.value_or(b2 == 0 ? 0 : std::max(b1, b2))};
  return factoring_with(exponent, bounds, values);
}

struct Keyword {
  std::string_view name;
  Json (*work_in)(LineValues&, const GivenBounds&) = nullptr;  // Null for other programs' work.
};

constexpr std::array kKeywords = {Keyword{"TEST", ll_in},
                                  Keyword{"DOUBLECHECK", ll_in},
                                  Keyword{"PRP", prp_in},
                                  Keyword{"PRPDC", prp_in},
                                  Keyword{"CERT", cert_in},
                                  Keyword{"PFACTOR", pfactor_in},
                                  Keyword{"PMINUS1", pminus1_in},
                                  Keyword{"FACTOR", tf_in},
                                  Keyword{"ECM"},
                                  Keyword{"ECM2"},
                                  Keyword{"ECMSTAGE2"},
                                  Keyword{"PPLUS1"},
                                  Keyword{"ADVANCEDTEST"},
                                  Keyword{"ADVANCEDFACTOR"},
                                  Keyword{"VERIFY"}};

const Keyword* keyword_of(std::string_view text) {
  const std::size_t sign = text.find('=');
  const auto* found = std::ranges::find(kKeywords, trimmed(text.substr(0, sign)), &Keyword::name);
  return sign != std::string::npos && found != kKeywords.end() ? found : nullptr;
}

const Keyword& supported_keyword_of(std::string_view text) {
  constexpr const char* kSupported =
      "Test, DoubleCheck, PRP, PRPDC, Cert, Factor, Pfactor or Pminus1";
  const Keyword* keyword = keyword_of(text);
  if (keyword != nullptr && keyword->work_in != nullptr) return *keyword;
  if (keyword != nullptr) {
    throw InputError(fmt::format("{} is unsupported: this program does only the work of {}",
                                 keyword->name, kSupported));
  }
  if (!text.empty() && std::isdigit(text[0]) != 0) {
    throw InputError("an exponent alone must be plain digits, or have a comma before each three");
  }
  throw InputError(
      fmt::format("it must be {}, then = and its values; or an exponent alone", kSupported));
}

bool is_bound(std::string_view text) {
  return (text.starts_with("B1") || text.starts_with("B2")) &&
         trimmed(text.substr(2)).starts_with('=');
}

GivenBounds take_bounds(std::string_view& text) {
  GivenBounds given;
  while (is_bound(text)) {
    const bool is_first = text[1] == '1';
    const std::size_t first = text.find('=') + 1;
    const std::size_t end = text.find_first_of("B;", first);
    auto& bound = is_first ? given.b1 : given.b2;
    if (bound || text.find(';') == std::string::npos) {
      throw InputError("bounds before the keyword are written B1=x,B2=y; with the semicolon");
    }
    std::string_view value = trimmed(text.substr(first, end - first));
    if (value.ends_with(',')) value = trimmed(value.substr(0, value.size() - 1));
    // Some programs write a B1 of 0 for none.
    if (!is_first || value != "0") {
      bound = whole_number_in(in_plain_digits(value), is_first ? "B1" : "B2",
                              is_first ? kB1Range : kB2Range);
    }
    text = trimmed(text.substr(text[end] == ';' ? end + 1 : end));
  }
  return given;
}

bool is_punctuation(char c) {
  return std::ispunct(static_cast<unsigned char>(c)) != 0;
}

// In upper case, without a comment at its end or the empty cells that a spreadsheet leaves there.
std::string content_of(std::string_view line) {
  line = line.substr(0, std::min(line.find('#'), line.find("//")));
  std::string text(line.substr(0, line.find_last_not_of(" \t,;") + 1));
  for (char& c : text) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return text;
}

// Other punctuation than that of a comment may be a heading or a rule. Or it may have come with a
// line of work that was copied from a list, and that must not be passed over in silence.
bool has_work_within_punctuation(std::string_view text) {
  for (const Keyword& keyword : kKeywords) {
    const std::size_t place = text.find(keyword.name);
    if (place != std::string::npos &&
        trimmed(text.substr(place + keyword.name.size())).starts_with('='))
      return true;
  }
  // An exponent has one mark before it, which is not the bracket of a heading such as [2026].
  const std::string_view rest = trimmed(text.substr(1));
  return text[0] != '[' && typed_digits(rest.substr(0, rest.find_last_not_of("'\"`)") + 1));
}

void refuse_all_but_ascii(std::string_view text) {
  const auto* found =
      std::ranges::find_if(text, [](unsigned char c) { return c > '~' || (c < ' ' && c != '\t'); });
  if (found == text.end()) return;
  throw InputError(
      *found == '\0'
          ? "it holds zero bytes, as UTF-16 without a byte order mark does; save the file as UTF-8"
          : fmt::format("its character {} is not plain ASCII; type it again",
                        found - text.begin() + 1));
}

}  // namespace

std::optional<Assignment> parse_assignment(std::string_view line,
                                           std::optional<unsigned> proof_power) {
  line = trimmed(line);
  if (line.starts_with(';')) return std::nullopt;
  std::string content = content_of(line);
  if (content.empty()) return std::nullopt;
  if (is_punctuation(content[0])) {
    if (!has_work_within_punctuation(content)) return std::nullopt;
    throw InputError("take away the quotes or other marks around it, or put # before a comment");
  }
  refuse_all_but_ascii(content);
  if (const auto digits = typed_digits(content)) content = "PRP=" + *digits;

  std::string_view text = content;
  const GivenBounds given = take_bounds(text);
  const Keyword& keyword = supported_keyword_of(text);
  LineValues values(text.substr(text.find('=') + 1));
  Json work = keyword.work_in(values, given);
  values.refuse_leftovers();
  if (work.at("kind") == "prp") {
    work["proof_power"] =
        proof_power.value_or(usual_proof_power(checked_exponent(work.at("exponent"))));
  }
  Assignment assignment{WorkUnit::parse(Fields(work).without(kProspect)), values.assignment_id()};
  if (work.contains(kProspect)) {
    assignment.prospect = {assignment.exponent(), work[kProspect][0].get<double>(),
                           std::max(work[kProspect][1].get<double>(), 0.1)};
    assignment.given_bounds = {given.b1.value_or(0), given.b2.value_or(0)};
  }
  return assignment;
}

std::optional<WorkUnit> Assignment::factoring_first() const {
  if (!prospect) return std::nullopt;
  const StageBounds best = best_bounds(Method::kPm1, *prospect, given_bounds);
  return WorkUnit::parse(
      Fields()
          .with("kind", "pm1")
          .with("exponent", exponent())
          .with("b1", best.b1)
          .with("b2", best.b2)
          .with("known_factors", unit.identity().peek<std::vector<mpz_class>>("known_factors")));
}

}  // namespace residuum::gimps
