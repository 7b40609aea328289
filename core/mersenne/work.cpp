#include "core/mersenne/work.hpp"

#include <fmt/format.h>

#include "core/integer.hpp"

namespace residuum::mersenne {
namespace {

// Every JSON reader holds integers up to here exactly.
constexpr std::uint64_t kMaxIterations = std::uint64_t{1} << 53;

std::uint32_t take_prime_exponent(Fields& fields) {
  const auto exponent =
      static_cast<std::uint32_t>(fields.require_integer("exponent", {3, kMaxExponent}));
  for (std::uint32_t divisor = 2; divisor * divisor <= exponent; ++divisor) {
    if (exponent % divisor == 0) {
      refuse_field("exponent", fmt::format("must be prime, but {} is {} x {}", exponent, divisor,
                                           exponent / divisor));
    }
  }
  return exponent;
}

class PrpWork final : public TestWork {
 public:
  explicit PrpWork(Fields& fields) : TestWork(fields) {
    if (fields.take("known_factors").value_or(Json::array()) != Json::array()) {
      refuse_field("known_factors", "must be an empty list: this release tests no cofactors");
    }
    if (fields.take_integer("proof_power", {}).value_or(0) != 0) {
      refuse_field("proof_power", "must be 0: this release writes no proofs");
    }
  }

  Json fields() const override {
    Json object = TestWork::fields();
    object["known_factors"] = Json::array();
    object["proof_power"] = 0;
    return object;
  }

 private:
  std::uint64_t whole_iterations() const override { return exponent(); }
  std::string_view method() const override { return "PRP"; }
  std::string_view verdict_if_passed() const override { return "a probable prime"; }
};

class LlWork final : public TestWork {
 public:
  using TestWork::TestWork;

 private:
  std::uint64_t whole_iterations() const override { return exponent() - 2; }
  std::string_view method() const override { return "Lucas-Lehmer"; }
  std::string_view verdict_if_passed() const override { return "prime"; }
};

template <typename Test>
Kind test_kind(std::string_view name, std::string_view purpose) {
  return {
      name,
      purpose,
      {{"exponent", "The prime p of 2^p - 1", true},
       {"iterations", "Stop after this many iterations, with a residue but no verdict"}},
      [](Fields& fields) -> std::shared_ptr<const Work> { return std::make_shared<Test>(fields); }};
}

}  // namespace

TestWork::TestWork(Fields& fields)
    : exponent_(take_prime_exponent(fields)),
      iterations_(fields.take_integer("iterations", {1, kMaxIterations})) {}

Json TestWork::fields() const {
  Json object = {{"exponent", exponent_}};
  if (iterations_) object["iterations"] = *iterations_;
  return object;
}

std::string TestWork::title() const {
  const std::string test = fmt::format("{} test of M{}", method(), exponent_);
  return is_whole() ? test : fmt::format("{} to iteration {}", test, with_commas(last_iteration()));
}

Extent TestWork::extent() const {
  return {static_cast<double>(last_iteration()), "iterations"};
}

std::string TestWork::summarise(const Json& outcome) const {
  const auto res64 = outcome.at("res64").get<std::string>();
  if (!is_whole()) return fmt::format("{}: res64 {}", title(), res64);
  return fmt::format("M{} is {} ({} res64 {})", exponent_,
                     outcome.at("prime").get<bool>() ? verdict_if_passed() : "composite", method(),
                     res64);
}

Kind prp_kind() {
  return test_kind<PrpWork>("prp", "Test 2^p - 1 for probable primality, with the Gerbicz check");
}

Kind ll_kind() {
  return test_kind<LlWork>("ll", "Decide whether 2^p - 1 is prime, by the Lucas-Lehmer test");
}

}  // namespace residuum::mersenne
