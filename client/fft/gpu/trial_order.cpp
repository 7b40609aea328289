#include "client/fft/gpu/trial_order.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace residuum::mersenne {
namespace {

// The model errs alike for plans that are alike, so each counts against the next.
constexpr double kPenaltyPerLikePlan = 0.04;

// The candidates are sorted, and these two rival the first.
std::set<const Candidate*> those_that_defy_model(const std::vector<Candidate>& candidates) {
  const Candidate* leanest = &candidates.front();
  const Candidate* small = nullptr;
  for (const Candidate& each : candidates) {
    if (each.plan.transform->needs_fp64() != leanest->plan.transform->needs_fp64()) continue;
    if (each.plan.squaring_bytes() < leanest->plan.squaring_bytes()) leanest = &each;
    if (small == nullptr && each.plan.is_small()) small = &each;
  }
  return {leanest, small};
}

}  // namespace

std::vector<Rival> in_order_of_trial(std::vector<Candidate> candidates) {
  std::ranges::stable_sort(candidates, {}, &Candidate::estimated_seconds);
  const std::set<const Candidate*> defiant = those_that_defy_model(candidates);
  std::set<const Transform*> seen;
  std::map<std::tuple<const Transform*, std::size_t, Plan::SizeClass>, int> alike;
  std::multimap<double, Rival> ranked;
  for (const Candidate& each : candidates) {
    const Plan& plan = each.plan;
    const int earlier = alike[{plan.transform, plan.words(), plan.size_class()}]++;
    double rank = each.estimated_seconds * (1 + kPenaltyPerLikePlan * earlier);
    if (defiant.contains(&each)) rank = 0;
    if (seen.insert(plan.transform).second) rank = -1;
    ranked.emplace(rank, Rival{each, defiant.contains(&each)});
  }
  std::vector<Rival> ordered;
  ordered.reserve(ranked.size());
  for (auto& entry : ranked) ordered.push_back(std::move(entry.second));
  return ordered;
}

}  // namespace residuum::mersenne
