#include "core/mersenne/gimps/assignment.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/errors.hpp"
#include "core/mersenne/gimps/result_line.hpp"
#include "tests/support/json.hpp"
#include "tests/support/messages.hpp"

namespace residuum::gimps {
namespace {

constexpr const char* kId = "0123456789ABCDEF0123456789ABCDEF";

Json work_of(const std::string& line) {
  return parse_assignment(line, 4).value().unit.identity().json();
}

TEST(Assignment, ReadsEveryCombinationOfOptionalFields) {
  for (const std::string id :
       {"", "0123456789abcdef0123456789ABCDEF,", "N/A,", "n/a,", "0,", "N/A,FFT2=1M,"}) {
    for (const std::string rest : {"", ",79,0", ",79,1.3", ",79,2,3,5"}) {
      const std::string line = fmt::format("PRP={}1,2,10007,-1{}", id, rest);
      EXPECT_EQ(
          work_of(line),
          unit_of({{"kind", "prp"}, {"exponent", 10007}, {"proof_power", 4}}).identity().json());
      EXPECT_EQ(work_of(line + R"(,"1972691919720450228593")")["known_factors"],
                Json({"1972691919720450228593"}));
      EXPECT_EQ(parse_assignment(line)->id, id.size() > 32 ? kId : "");
    }
  }
}

TEST(Assignment, ReadsEachKeywordInAnyCase) {
  for (const auto& [line, fields] : std::vector<std::pair<const char*, const char*>>{
           {"m10,007", R"({"kind": "prp", "exponent": 10007, "proof_power": 4})"},
           {"Test=127", R"({"kind": "ll", "exponent": 127})"},
           {" doublecheck = N/A, 127, 60, 1 ", R"({"kind": "ll", "exponent": 127})"},
           {"127", R"({"kind": "prp", "exponent": 127})"},
           {"M127", R"({"kind": "prp", "exponent": 127})"},
           {R"(PRPDC=1,2,113,-1,"65993, 3391")", R"({"known_factors": ["3391", "65993"]})"},
           {"CERT=1,2,127,-1,64", R"({"kind": "cert", "squarings": 64})"},
           {"PMinus1=1,2,113,-1,100,3000,70,500", R"({"kind": "pm1", "b1": 100, "b2": 3000})"},
           {R"(Pminus1=1,2,113,-1,1e3,1,"3391")",
            R"({"b1": 1000, "b2": 1000, "known_factors": ["3391"]})"},
           {"B1=50;Pminus1=1,2,113,-1,100,200", R"({"b1": 50, "b2": 200})"},
           {"B1=90000;Pfactor=1,2,113,-1,60,2", R"({"b1": 90000})"},
           {"Test=M521", R"({"kind": "ll", "exponent": 521})"},
           {"Test=521,,,", R"({"kind": "ll", "exponent": 521})"},
           {"Test=521  # für später", R"({"kind": "ll", "exponent": 521})"},
           {"PRP=1,2,M521,-1,77.5,1.3", R"({"kind": "prp", "exponent": 521})"},
           {"Test=521// later", R"({"kind": "ll", "exponent": 521})"},
           {"B1=0,B2=0;PRP=1,2,521,-1", R"({"kind": "prp", "exponent": 521})"},
           {"PRP=521", R"({"kind": "prp", "exponent": 521})"},
           {"B2=5000;Pfactor=1,2,1277,-1,67,1", R"({"b2": 5000})"},
           {"B1=23,B2=31;PFactor=44159", R"({"exponent": 44159, "b1": 23, "b2": 31})"},
           {"B2 = 1,000,000; b1=20,000;Pminus1=1277", R"({"b1": 20000, "b2": 1000000})"},
           {"Pminus1=1,2,250013,-1,10000,0", R"({"b1": 10000, "b2": 1000000})"},
           {"Pminus1=1,2,1277,-1,2E7,0", R"({"b1": 20000000, "b2": 1000000000})"},
           {"B1=300,B2=0;Pfactor=1,2,1277,-1,67,1", R"({"b1": 300, "b2": 30000})"},
           {"Pminus1=1,2,1277,-1,100.0,1.5e3", R"({"b1": 100, "b2": 1500})"},
           {"B1=500,B2=900;PFactor=1,2,113,-1,60,2", R"({"kind": "pm1", "b1": 500, "b2": 900})"}}) {
    const Json work = work_of(line);
    const Json expected = Json::parse(fields);
    for (const auto& field : expected.items())
      EXPECT_EQ(work.at(field.key()), field.value()) << line;
  }
  for (const char* line : {"", "  ", "# Test=127", "; note", "[Worker #2]", "// 127",
                           "--- 2026 ---", "[2027]", "** für später **", ",,,"})
    EXPECT_FALSE(parse_assignment(line));
  EXPECT_EQ(parse_assignment("136279841")->unit.identity().json()["proof_power"], 10);
  EXPECT_GT(work_of("Pfactor=1,2,136279841,-1,77,2")["b1"],
            work_of("Pfactor=1,2,136279841,-1,77,1")["b1"]);
}

TEST(Assignment, SaysWhatIsWrongWithALine) {
  for (const auto& [line, named] : std::vector<std::pair<const char*, const char*>>{
           {"ECM2=1,2,1277,-1,50000,5000000,10", "ECM2 is unsupported"},
           {"Tset=127", "must be Test"},
           {"'Test=521'", "marks around it"},
           {"- Test=1279", "marks around it"},
           {"(1) Test=521", "marks around it"},
           {"- [x] B1=9;PFactor = 607", "marks around it"},
           {"'1279'", "marks around it"},
           {"Test=13,0021", "without commas"},
           {"Pminus1=1,2,1277,-1,5,0000,50,0000", "without commas"},
           {"Pminus1=1,2,1277,-1,50000,12,34,567", "without commas"},
           {"Pminus1=44159,23,31", "written 1,2,p,-1"},
           {"* 1279", "marks around it"},
           {"43.112.609", "plain digits"},
           {"Test=43,112,609", "without commas"},
           {"Test=3,021,377", "without commas"},
           {"Test=86,243", "without commas"},
           {"Test=43.112.609", "plain digits"},
           {"Test=43 112 609", "plain digits"},
           {"Test=127,60,2", "mark of P-1"},
           {"Test=0123456789ABCDEF0123456789ABCDE,127", "32 hex digits"},
           {"PRP=86,243", "without commas"},
           {"PRP=1,2,86,243,-1", "without commas"},
           {"PRP=1;2;127;-1", "semicolons"},
           {"PRP=1,2,127,-1,77,1,3", "with a dot"},
           {"PRP=1,2,179,-1,359,1433", "359 is a factor of M179"},
           {"PRP=1,2,11,-1,23", "within quotes"},
           {"PRP=1,2,179,-1,60,0,3,5,359", "within quotes"},
           {"Pminus1=1,2,10007,-1,500,1000000,60,240169", "within quotes"},
           {"Pminus1=1,2,60101,-1,100,000,500,000", "without commas"},
           {"Pminus1=1,2,60101,-1,100.000,500.000", "without commas, dots"},
           {"Pminus1=1,2,60101,-1,1000,50 000", "or spaces"},
           {"Pminus1=1,2,60101,-1,1000,20,500", "without commas"},
           {"Pminus1=1,2,60101,-1,20,500,30,250", "20 or 20500"},
           {"Pminus1=1,2,60101,-1,12,500,0", "12 or 12500"},
           {"Pminus1=1,2,60101,-1,100.5,500", "whole number"},
           {"Pminus1=1,2,60101,-1,1000,5000,60,9000", "start of stage 2"},
           {"B1=100.000;Pfactor=1277", "without commas, dots"},
           {"B1=100 Pfactor=1277", "semicolon"},
           {"Cert=1,2,127,-1,1.000", "without commas, dots"},
           {R"("Test=127")", "quotes"},
           {"\u00a0Test=127", "character 1 is not plain ASCII"},
           {"Test", "must be Test"},
           {"Test=", "exponent"},
           {"Test=N/A", "ends before its exponent"},
           {"Test=129", "3 x 43"},
           {"Test=127,60,1,5", "too many"},
           {R"(Test=11,"23")", "no known factors"},
           {"PRP=1,2,127", "ends before its c"},
           {"PRP=3,2,127,-1", "only Mersenne"},
           {"PRP=1,2,127,-1,70,0,5,1", "base 3"},
           {"PRP=1,2,127,-1,70,0,3,4", "residue type"},
           {R"(PRP=1,2,11,-1,70,0,3,1,"23")", "residue type"},
           {R"(PRP=1,2,11,-1,"79")", "does not divide"},
           {R"(PRP=1,2,11,-1,"23,23")", "does not divide"},
           {R"(PRP=1,2,11,-1,"23,89")", "no cofactor"},
           {R"(PRP=1,2,11,-1,"23)", "quotes"},
           {R"(PRP=1,2,11,-1,")", "quotes"},
           {"Pfactor=1,2,127,-1,nan,1", "must be a number"},
           {"Pminus1=1,2,127,-1,1e30,0", "B1"}}) {
    const std::string text = line;
    EXPECT_THAT(message_of<InputError>([&] { parse_assignment(text); }), testing::HasSubstr(named))
        << line;
  }
}

TEST(ResultLine, PacksErrorCountsThatSaturate) {
  const Json errors = {{"jacobi", 2}, {"roundoff", 3}, {"zero", 5}, {"gerbicz", 99}};
  const WorkUnit unit = unit_of({{"kind", "ll"}, {"exponent", 11}});
  const Result result{unit, outcome_in(unit, {{"res64", "00000000000006C8"}, {"prime", false}}),
                      Fields(Json{{"errors", errors}, {"length", 8}})};
  const Json line = Json::parse(result_line(result, {.time = 86'461}).value());
  EXPECT_EQ(line["error-code"], "00F04320");
  EXPECT_EQ(line["fft-length"], 8);
  EXPECT_EQ(line["timestamp"], "1970-01-02 00:01:01");
}

TEST(ResultLine, NeverDeniesAFactorOfANumberThatWasFoundWhole) {
  const WorkUnit unit =
      unit_of({{"kind", "pm1"}, {"exponent", 67}, {"b1", 50'000}, {"b2", 50'000}});
  const Result result{unit, outcome_in(unit, {{"stage1_res64", "0000000000000001"},
                                              {"factors", Json::array()},
                                              {"gcd_is_n", true}})};
  EXPECT_EQ(result_line(result, {}), std::nullopt);
}

}  // namespace
}  // namespace residuum::gimps
