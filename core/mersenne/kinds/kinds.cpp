#include "core/mersenne/kinds/kinds.hpp"

#include "core/base/errors.hpp"
#include "core/mersenne/factoring/work.hpp"
#include "core/mersenne/kinds/search_space.hpp"
#include "core/mersenne/primality/work.hpp"
#include "core/mersenne/proofs/cert_work.hpp"
#include "core/mersenne/trial/work.hpp"

namespace residuum::mersenne {
namespace {

constexpr Parameter kExponentParameter{"exponent", "The prime p of 2^p - 1", true};
constexpr Parameter kKnownFactorsParameter{
    "known_factors", "Work on what these leave; put commas between", false, true};
constexpr Parameter kIterationsParameter{
    "iterations", "Stop after this many iterations, with a residue but no verdict"};
constexpr Parameter kB1Parameter{"b1", "The bound of stage 1; default: what saves the most time"};
constexpr Parameter kB2Parameter{"b2", "The bound of stage 2, likewise; b1 for none"};

template <Method kMethod>
WorkPtr parse_factoring(Fields& fields) {
  return std::make_shared<FactoringWork>(fields, kMethod);
}

}  // namespace

Kind prp_kind() {
  return {PrpWork::kName,
          "Test 2^p - 1 for probable primality, with the Gerbicz check",
          {kExponentParameter,
           kIterationsParameter,
           kKnownFactorsParameter,
           {"proof_power", "Prove the test, with up to 2^N residues on disk; 0 to 13 (default 0)"}},
          {"exponent"},
          parse_work<PrpWork>,
          exponent_space,
          std::nullopt,
          [](const Fields& fields) { return fields; },
          [](const Fields& fields) { return with_proofs(with_trial_first(fields)); }};
}

Kind ll_kind() {
  return {LlWork::kName,
          "Decide whether 2^p - 1 is prime, by the Lucas-Lehmer test",
          {kExponentParameter, kIterationsParameter},
          {"exponent"},
          parse_work<LlWork>,
          exponent_space,
          std::nullopt,
          [](const Fields& fields) { return fields; },
          with_trial_first};
}

Kind tf_kind() {
  return {trial::TrialWork::kName,
          "Find the small factors of 2^p - 1, by trial",
          {kExponentParameter,
           {"bits_from", "Start at 2 to this power (default 1)"},
           {"bits_to", "Stop below 2 to this power, at most 95; default: as far as it pays"},
           {"slice", "Do this slice only"}},
          {"exponent"},
          parse_work<trial::TrialWork>,
          exponent_space};
}

Kind pm1_kind() {
  return {FactoringWork::kPm1Name,
          "Look for a factor of 2^p - 1 by the P-1 method",
          {kExponentParameter, kB1Parameter, kB2Parameter, kKnownFactorsParameter},
          {"exponent"},
          parse_factoring<Method::kPm1>,
          exponent_space};
}

Kind prp1_kind() {
  return {FactoringWork::kPrp1Name,
          "Look for a factor of 2^p - 1, and test it for probable primality, in one run",
          {kExponentParameter, kB1Parameter, kB2Parameter},
          {"exponent"},
          parse_factoring<Method::kPrp1>,
          exponent_space};
}

Kind cert_kind() {
  return {CertWork::kName,
          "Run the certificate of a proof, from the start value in --input",
          {kExponentParameter,
           {"squarings", "How often to square", true},
           {"proof_power",
            "Prove the squarings, with up to 2^N residues on disk; 0 to 13 (default 0)"}},
          {"exponent", "squarings"},
          parse_work<CertWork>,
          [](const Fields& /*shared*/) -> std::unique_ptr<SearchSpace> {
            throw InputError(
                "certificates come of proofs; start a prp campaign, with any --proof-power");
          }};
}

}  // namespace residuum::mersenne
