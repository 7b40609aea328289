#include "core/mersenne/factoring/work.hpp"

#include <fmt/format.h>

#include "core/mersenne/factoring/outcome.hpp"
#include "core/mersenne/primality/work.hpp"

namespace residuum::mersenne {

FactoringWork::FactoringWork(Fields& fields, Method method)
    : MersenneWork(fields), method_(method) {
  bounds_.b1 = fields.take_integer("b1", {2, kMaxStageBound}).value_or(0);
  bounds_.b2 = fields.take_integer("b2", {std::max<std::uint64_t>(bounds_.b1, 2), kMaxStageBound})
                   .value_or(0);
  if (bounds_.b1 == 0 || bounds_.b2 == 0) bounds_ = best_bounds(method, {exponent()}, bounds_);
  if (method != Method::kPm1) return;
  take_known_factors(fields, number_);
  fields.take_integer("plan", {1, 1});
}

void FactoringWork::write(FieldWriter& out) const {
  out.put("exponent", exponent());
  out.put("b1", bounds_.b1);
  out.put("b2", bounds_.b2);
  if (method_ != Method::kPm1) return;
  out.put("known_factors", number_.known_factors);
  out.put("plan", 1);
}

std::string FactoringWork::title() const {
  return fmt::format("P-1 {} of {} to B1 = {} and B2 = {}",
                     method_ == Method::kPm1 ? "factoring" : "and PRP test", number_.name(),
                     with_commas(bounds_.b1), with_commas(bounds_.b2));
}

Extent FactoringWork::extent() const {
  return {stage_one_cost(exponent(), bounds_.b1) + stage_two_cost(method_, bounds_) +
              (method_ == Method::kPrp1 ? exponent() : 0),
          "iterations"};
}

Cost FactoringWork::cost() const {
  Cost cost = MersenneWork::cost();
  // For GMP a term of stage 2 is about 1.4 squarings, where an FFT needs 2.3.
  constexpr double kShareSavedByGmp = 0.4;
  cost.plain_seconds *= 1 - kShareSavedByGmp * stage_two_cost(method_, bounds_) / extent().amount;
  // The gcd, the power of stage 1, and the plan of stage 2.
  cost.memory_bytes += 2.0 * exponent() + 2.0 * static_cast<double>(bounds_.b1) +
                       0.5 * static_cast<double>(bounds_.b2);
  if (method_ == Method::kPm1) cost.memory_bytes += 2 * kUsualCpuBufferBytes;
  cost.disk_bytes += exponent();
  return cost;
}

OutcomePtr FactoringWork::read_outcome(Fields fields) const {
  return std::make_shared<FactoringOutcome>(*this, fields);
}

WorkPtr FactoringWork::proving_work() const {
  return method_ == Method::kPrp1 ? test_with_proof(number_) : nullptr;
}

WorkPtr FactoringWork::second_method() const {
  return method_ == Method::kPrp1 ? std::make_shared<LlWork>(number_) : nullptr;
}

}  // namespace residuum::mersenne
