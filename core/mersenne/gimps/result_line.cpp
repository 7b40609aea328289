#include "core/mersenne/gimps/result_line.hpp"

#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "core/mersenne/proofs/cert_work.hpp"
#include "core/platform/system.hpp"

namespace residuum::gimps {
namespace {

std::uint64_t errors_of(const Result& result, const char* check) {
  return result.run.peek<Fields>("errors").value_or(Fields()).peek<std::uint64_t>(check).value_or(
      0);
}

// Prime95's layout. Each count stops at what its bits hold.
std::string error_code(const Result& result) {
  const auto field = [&](const char* check, unsigned lowest, unsigned bits) {
    return std::min(errors_of(result, check), (std::uint64_t{1} << bits) - 1) << lowest;
  };
  return fmt::format("{:08X}", field("jacobi", 4, 4) | field("roundoff", 8, 6) |
                                   field("zero", 14, 1) | field("gerbicz", 20, 4));
}

Json test_fields(const Result& result, const Json& work) {
  const Json outcome = Fields::of(*result.outcome).json();
  const bool is_prp = work.at("kind") == "prp";
  Json line = {{"status", outcome.at("prime") == true ? "P" : "C"},
               {"exponent", work.at("exponent")},
               {"worktype", is_prp ? "PRP-3" : "LL"},
               {"res64", outcome.at("res64")}};
  if (!is_prp) return line;
  if (outcome.contains("res2048")) line["res2048"] = outcome.at("res2048");
  line["residue-type"] = work.at("known_factors").empty() ? 1 : 5;
  line["errors"] = {{"gerbicz", errors_of(result, "gerbicz")}};
  if (result.run.has("proof")) line["proof"] = result.run.json().at("proof");
  return line;
}

Json cert_fields(const Result& result, const Json& work) {
  const auto hash = mersenne::sha3_in(*result.outcome);
  std::string reversed;
  for (std::size_t end = hash.size(); end > 0; end -= 2) reversed += hash.substr(end - 2, 2);
  return {{"exponent", work.at("exponent")},
          {"worktype", "Cert"},
          {"sha3-hash", reversed},
          {"squarings", work.at("squarings")},
          {"errors", {{"gerbicz", errors_of(result, "gerbicz")}}}};
}

Json factoring_fields(const Result& result, const Json& work) {
  const Json outcome = Fields::of(*result.outcome).json();
  // Only the run knows the factors of a number that was found whole.
  if (outcome.at("gcd_is_n") == true && !result.run.has("factors")) return nullptr;
  const std::vector<std::string> factors = decimals(result.factors());
  Json line = {{"status", factors.empty() ? "NF" : "F"},
               {"exponent", work.at("exponent")},
               {"worktype", "P-1"},
               {"b1", work.at("b1")}};
  if (!outcome.at("stage2_res64").is_null() && work.at("b2") != work.at("b1"))
    line["b2"] = work.at("b2");
  if (!factors.empty()) line["factors"] = factors;
  if (outcome.at("gcd_is_n") == true) line["gcd-is-n"] = true;
  return line;
}

Json trial_fields(const Result& result, const Json& work) {
  const std::vector<std::string> factors = decimals(result.factors());
  Json line = {{"status", factors.empty() ? "NF" : "F"},
               {"exponent", work.at("exponent")},
               {"worktype", "TF"},
               {"bitlo", work.at("bits_from")},
               {"bithi", work.at("bits_to")},
               {"rangecomplete", true}};
  if (!factors.empty()) line["factors"] = factors;
  return line;
}

Json fields_of(const Result& result, const Json& work) {
  const Json& kind = work.at("kind");
  if ((kind == "prp" || kind == "ll") && !work.contains("iterations"))
    return test_fields(result, work);
  if (kind == "cert") return cert_fields(result, work);
  if (kind == "tf" && !work.contains("slice")) return trial_fields(result, work);
  // GIMPS knows neither the residue of prp1 nor its stage 2, but a factor is a factor.
  if (kind == "pm1" || (kind == "prp1" && !result.factors().empty())) {
    return factoring_fields(result, work);
  }
  return nullptr;
}

}  // namespace

std::optional<std::string> result_line(const Result& result, const Origin& origin) {
  // Prime95's numbers for Linux, Windows and macOS, each of 64 bits.
  constexpr int kPort = std::array{8, 4, 10}[static_cast<std::size_t>(platform::kSystem)];
  const Json work = result.work.identity().json();
  Json line = fields_of(result, work);
  if (line.is_null()) return std::nullopt;
  if (!work.value("known_factors", Json()).empty())
    line["known-factors"] = work.at("known_factors");
  if (result.run.has("length")) line["fft-length"] = result.run.json().at("length");
  // No other test runs with a shift, whatever a volunteer's result says.
  const bool is_shifted = line.at("worktype") == "LL";
  line["shift-count"] = is_shifted ? result.run.peek<std::uint64_t>("shift").value_or(0) : 0;
  line["error-code"] = error_code(result);
  line["program"] = {
      {"name", "Residuum"},
      {"version", result.run.peek<std::string>("version").value_or(RESIDUUM_VERSION)},
      {"port", kPort}};
  line["timestamp"] = timestamp(origin.time);
  if (!origin.assignment_id.empty()) line["aid"] = origin.assignment_id;
  if (!origin.user.empty()) line["user"] = origin.user;
  if (!origin.computer.empty()) line["computer"] = origin.computer;
  if (!origin.basis.empty()) line["basis"] = origin.basis;
  return line.dump(-1, ' ', true, Json::error_handler_t::replace);
}

bool tells_of_new_prime(const Result& result) {
  return result.outcome->is_prime() == true && result.outcome->finding() &&
         result.work.as<mersenne::MersenneWork>()->number().known_factors.empty();
}

std::string timestamp(std::int64_t time) {
  return fmt::format("{:%F %T}", fmt::gmtime(time));
}

}  // namespace residuum::gimps
