#include "client/fft/gpu/candidates.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/errors.hpp"

namespace residuum::mersenne {
namespace {

// A longer length can be the faster one, but not if it is longer than this.
constexpr double kMaxPadding = 1.35;

std::vector<const Transform*> transforms_for(const TransformRequest& request,
                                             const opencl::Device& device) {
  std::vector<const Transform*> usable;
  for (const Transform& transform : transforms()) {
    if (request.transform ? transform.name != *request.transform : transform.use == Use::kNever)
      continue;
    if (device.has_fp64 || !transform.needs_fp64()) usable.push_back(&transform);
  }
  if (usable.empty()) {
    throw InputError(fmt::format("--transform {} needs FP64, which {} lacks. Leave the option out",
                                 request.transform.value_or(""), device.name));
  }
  if (!request.length) return usable;
  // A length is of one transform: FP64's, or else the first for which it is safe.
  return {*std::find_if(usable.begin(), usable.end() - 1, [&](const Transform* transform) {
    return transform->needs_fp64() ||
           transform->is_safe(*request.length, request.exponent, request.max_roundoff);
  })};
}

bool has_room_for(const Plan& plan, const opencl::Device& device) {
  return plan.test_bytes() <= device.global_bytes &&
         std::max(plan.multiplicand_bytes(), plan.register_bytes()) <= device.max_buffer_bytes;
}

bool serves_without_fp64(const Plan& plan) {
  return plan.transform->use == Use::kAlways && !plan.transform->needs_fp64();
}

}  // namespace

std::vector<Candidate> candidates_for(const TransformRequest& request,
                                      const opencl::Device& device) {
  std::vector<Candidate> all;
  for (const Transform* transform : transforms_for(request, device)) {
    double longest = 1e18;
    for (const std::size_t length : lengths_for(*transform, request)) {
      if (static_cast<double>(length) > longest) break;
      const std::vector<Candidate> found = candidates_for(*transform, length, device);
      if (!found.empty()) longest = std::min(longest, static_cast<double>(length) * kMaxPadding);
      all.insert(all.end(), found.begin(), found.end());
    }
  }
  if (all.empty()) {
    throw MachineError(fmt::format("no transform for exponent {} fits {}. Use --device host",
                                   request.exponent, device.name));
  }
  // Where none has room, the allocation that fails will say how much is lacking.
  const auto is_too_large = [&](const Candidate& each) { return !has_room_for(each.plan, device); };
  if (!std::ranges::all_of(all, is_too_large)) std::erase_if(all, is_too_large);
  if (std::ranges::any_of(all, serves_without_fp64, &Candidate::plan)) {
    std::erase_if(
        all, [](const Candidate& each) { return each.plan.transform->use == Use::kLastResort; });
  }
  return all;
}

std::vector<Plan> longer_plans(const Plan& plan, std::uint32_t exponent,
                               const opencl::Device& device) {
  std::vector<Plan> plans;
  const auto add = [&](const Transform& transform, std::size_t length) {
    const auto candidates = candidates_for(transform, length, device);
    const auto found = std::ranges::find_if(
        candidates, [&](const Candidate& each) { return has_room_for(each.plan, device); });
    if (found != candidates.end()) plans.push_back(found->plan);
  };
  for (const std::size_t length : plan.transform->lengths_holding(exponent)) {
    if (length > plan.words()) add(*plan.transform, length);
  }
  if (!serves_without_fp64(plan)) return plans;
  // The hybrids' lengths end early, and their memory runs out sooner.
  const Transform& last_resort =
      *std::ranges::find(transforms(), Use::kLastResort, &Transform::use);
  const std::size_t last_length = plans.empty() ? plan.words() : plans.back().words();
  const std::uint32_t reached = plan.transform->largest_exponent(last_length, kAnyRoundoff);
  for (const std::size_t length : last_resort.lengths_holding(exponent)) {
    if (last_resort.largest_exponent(length, kAnyRoundoff) > std::max(reached, exponent))
      add(last_resort, length);
  }
  return plans;
}

}  // namespace residuum::mersenne
