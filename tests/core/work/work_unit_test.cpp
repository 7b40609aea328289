#include "core/work/work_unit.hpp"

#include <gmock/gmock.h>

#include "core/base/errors.hpp"
#include "core/work/result.hpp"
#include "tests/support/json.hpp"
#include "tests/support/messages.hpp"

namespace residuum {
namespace {

using testing::HasSubstr;
using testing::Optional;

WorkUnit parsed(std::string_view text) {
  return unit_of(parse_json(bytes_of(text)));
}

TEST(WorkUnit, FillsInDefaults) {
  EXPECT_EQ(json_of(parsed(R"({"kind": "collatz", "task_id": 7})")).dump(),
            R"({"format":1,"kind":"collatz","task_id":"7","task_size":40,"sieve_bits":32,)"
            R"("mod_sieve":9})");
}

TEST(WorkUnit, HasOneIdentityHoweverItIsWritten) {
  const Fields plain = parsed(R"({"kind": "ll", "exponent": 127})").identity();
  EXPECT_EQ(parsed(R"({"exponent": "127", "name": "x", "format": 1, "kind": "ll"})").identity(),
            plain);
  EXPECT_EQ(parsed("\xEF\xBB\xBF{\"kind\": \"ll\",\r\n\"exponent\": 127}\r\n").identity(), plain);
  std::string utf16 = "\xFF\xFE";
  for (const char c : plain.line()) utf16 += {c, '\0'};
  EXPECT_EQ(parsed(utf16).identity(), plain);
}

TEST(WorkUnit, TakesTheEndsOfEveryRange) {
  for (const char* text : {
           R"({"kind": "prp", "exponent": 3})",
           R"({"kind": "ll", "exponent": 999999937, "iterations": 1})",
           R"({"kind": "collatz", "task_id": "18446744073709551615", "task_size": 32})",
           R"({"kind": "collatz", "task_id": 0, "task_size": 56, "sieve_bits": 34, "slice": 4095})",
           R"({"kind": "collatz", "task_id": 0, "task_size": 8, "sieve_bits": 8})",
       }) {
    EXPECT_EQ(unit_of(json_of(parsed(text))).identity(), parsed(text).identity());
  }
}

TEST(WorkUnit, NamesTheCauseOfEveryRefusal) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "not valid JSON"},
      {"[1]", "one JSON object"},
      {std::string(100, '[') + std::string(100, ']'), "levels deep"},
      {std::string(kMaxJsonBytes + 1, ' '), "larger than"},
      {R"({"exponent": 127})", R"("kind")"},
      {R"({"kind": "trial"})", "prp, ll, tf"},
      {R"({"kind": "ll", "exponent": 127, "format": 2})", R"("format")"},
      {R"({"kind": "ll", "exponant": 127})", "exponant"},
      {R"({"kind": "ll", "exponent": 127, "colour": 1})", R"(unknown field "colour")"},
      {R"({"kind": "ll", "exponent": 127, "exponent": 31})", "appears twice"},
      {R"({"kind": "ll", "exponent": 2})", R"("exponent")"},
      {R"({"kind": "ll", "exponent": 1000000007})", R"("exponent")"},
      {R"({"kind": "ll", "exponent": 23207})", "23 x 1009"},
      {R"({"kind": "ll", "exponent": 127.5})", R"("exponent")"},
      {R"({"kind": "ll", "exponent": -127})", R"("exponent")"},
      {R"({"kind": "ll", "exponent": 127, "iterations": 0})", R"("iterations")"},
      {R"({"kind": "collatz", "task_id": "18446744073709551616"})", R"("task_id")"},
      {R"({"kind": "collatz", "task_id": "72057594037927936"})", "2^96"},
      {R"({"kind": "collatz", "task_id": 1, "task_size": 20})", R"("sieve_bits")"},
      {R"({"kind": "collatz", "task_id": 1, "sieve_bits": 35})", R"("sieve_bits")"},
      {R"({"kind": "collatz", "task_id": 1, "mod_sieve": 5})", R"("mod_sieve")"},
      {R"({"kind": "collatz", "task_id": 1, "slice": 4096})", R"("slice")"},
      {R"({"kind": "collatz-sweep", "bound_bits": 31})", R"("bound_bits")"},
      {R"({"kind": "collatz-sweep", "bound_bits": 81})", R"("bound_bits")"},
      {R"({"kind": "collatz-sweep", "bound_bits": 32, "shards": 257})", R"("shards")"},
      {R"({"kind": "collatz-sweep", "bound_bits": 80, "shards": 4294967297})", R"("shards")"},
      {R"({"kind": "collatz-sweep", "bound_bits": 40, "shard": 1})", R"("shard")"},
      {R"({"kind": "collatz-sweep", "bound_bits": 40, "report_bits": 61})", R"("report_bits")"},
      {R"({"kind": "collatz-sweep", "bound_bits": 40, "rules": 2})", R"("rules")"},
      {R"({"kind": "collatz-sweep", "bound_bits": 32, "slice": 16})", R"("slice")"},
  };
  for (const auto& test : cases) {
    EXPECT_THAT(message_of<InputError>([&] { parsed(test.first); }), HasSubstr(test.second));
  }
}

UncheckedResult result_of(const Json& work, const Json& outcome) {
  return UncheckedResult::parse(Fields(Json{{"format", 1}, {"work", work}, {"outcome", outcome}}));
}

TEST(Result, ComparesWorkAndOutcomeAlone) {
  const Json work = {{"kind", "ll"}, {"exponent", 11}};
  const UncheckedResult first = result_of(work, {{"res64", "6C8"}, {"list", {1, 2}}});
  UncheckedResult renamed = result_of({{"kind", "ll"}, {"exponent", "11"}, {"name", "again"}},
                                      {{"list", {1, 2}}, {"res64", "6C8"}});
  renamed.run = Fields().with("device", "another");
  EXPECT_EQ(first_difference(first, renamed), std::nullopt);

  EXPECT_THAT(
      first_difference(first, result_of({{"kind", "ll"}, {"exponent", 13}}, first.outcome.json())),
      Optional(HasSubstr("work.exponent")));
  EXPECT_THAT(first_difference(first, result_of(work, {{"res64", "6C8"}, {"list", {1, 3}}})),
              Optional(HasSubstr("outcome.list[1]")));
  const UncheckedResult shorter = result_of(work, {{"res64", "6C8"}});
  EXPECT_THAT(first_difference(first, shorter), Optional(HasSubstr("first only")));
  EXPECT_THAT(first_difference(shorter, first), Optional(HasSubstr("second only")));
}

TEST(Result, NeedsAnOutcome) {
  EXPECT_THROW(result_of({{"kind", "ll"}, {"exponent", 11}}, Json::object()), InputError);
}

}  // namespace
}  // namespace residuum
