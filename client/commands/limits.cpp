#include "client/commands/limits.hpp"

#include <fmt/core.h>

#include "client/fft/gpu/candidates.hpp"
#include "client/fft/gpu/device_ring.hpp"
#include "client/fft/limits.hpp"
#include "client/opencl/session.hpp"
#include "client/runtime/log.hpp"
#include "core/base/errors.hpp"

namespace residuum {
namespace {

using mersenne::Transform;

// Returns whether the limit passed its checks.
bool report_limit(const mersenne::Plan& plan, const JobSettings& settings, bool only_check) {
  const auto make_ring = [&](std::uint32_t exponent) {
    return mersenne::make_device_ring(settings.session, plan, exponent);
  };
  std::uint32_t limit = plan.transform->largest_exponents.at(plan.words());
  if (!only_check) limit = mersenne::measure_limit(make_ring, limit, plan.transform->margin_bits);
  const auto ring = make_ring(limit);
  const bool agrees = mersenne::agrees_with_gmp(*ring, limit);
  if (!agrees || !mersenne::passes_gerbicz_block(*ring, limit)) {
    log("FAILED {} at exponent {}: {}", plan.describe(), limit,
        agrees ? "the Gerbicz block" : "it disagrees with GMP");
    return false;
  }
  fmt::print("{},{},{}\n", plan.transform->name, plan.words(), limit);
  return true;
}

}  // namespace

int run_limits(const ComputeOptions& options, bool only_check) {
  if (options.transform == "gmp") throw InputError("GMP has no lengths, and so no limits");
  if (options.transform) mersenne::transform_named(*options.transform);
  const JobSettings settings = settings_for(options);
  if (!settings.session) throw InputError("limits are those of kernels, and need an OpenCL device");
  const opencl::Device& device = settings.session->device();

  std::vector<mersenne::Plan> plans;
  for (const Transform& transform : mersenne::transforms()) {
    if (options.transform && transform.name != *options.transform) continue;
    if (transform.needs_fp64() && !device.has_fp64) continue;
    for (const auto& entry : transform.largest_exponents) {
      if (options.length && entry.first != *options.length) continue;
      const auto candidates = mersenne::candidates_for(transform, entry.first, device);
      if (candidates.empty()) log("{} at {} words does not fit", transform.name, entry.first);
      if (!candidates.empty()) plans.push_back(candidates.front().plan);
    }
  }
  if (plans.empty()) {
    throw InputError(fmt::format("{} runs no such --transform and --length", device.name));
  }
  fmt::print("transform,words,largest_exponent\n");
  bool all_passed = true;
  for (const mersenne::Plan& plan : plans) all_passed &= report_limit(plan, settings, only_check);
  return all_passed ? kExitDone : kExitMachineFailed;
}

}  // namespace residuum
