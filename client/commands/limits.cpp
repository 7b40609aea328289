#include "client/commands/limits.hpp"

#include <fmt/core.h>

#include "client/fft/cpu/cpu_ring.hpp"
#include "client/fft/gpu/candidates.hpp"
#include "client/fft/gpu/device_ring.hpp"
#include "client/fft/limits.hpp"
#include "client/opencl/session.hpp"
#include "client/runtime/log.hpp"
#include "core/base/errors.hpp"

namespace residuum {
namespace {

using mersenne::Transform;

// One length of one transform.
struct Subject {
  const Transform* transform;
  std::size_t length;
  std::string description;
  mersenne::RingOfExponent make_ring;
};

// Returns whether the limit passed its checks.
bool report_limit(const Subject& subject, bool only_check) {
  const Transform& transform = *subject.transform;
  std::uint32_t limit = transform.largest_exponents.at(subject.length);
  if (!only_check) limit = mersenne::measure_limit(subject.make_ring, limit, transform.margin_bits);
  const auto ring = subject.make_ring(limit);
  const bool agrees = mersenne::agrees_with_gmp(*ring, limit);
  if (!agrees || !mersenne::passes_gerbicz_block(*ring, limit)) {
    log("FAILED {} at exponent {}: {}", subject.description, limit,
        agrees ? "the Gerbicz block" : "it disagrees with GMP");
    return false;
  }
  fmt::print("{},{},{}\n", transform.name, subject.length, limit);
  return true;
}

std::optional<Subject> subject_of(const Transform& transform, std::size_t length,
                                  const JobSettings& settings) {
  if (!settings.session) {
    return Subject{&transform, length, fmt::format("{} {}", transform.name, length),
                   [length, threads = settings.threads](std::uint32_t exponent) {
                     return mersenne::cpu::make_ring(length, exponent, threads);
                   }};
  }
  if (transform.needs_fp64() && !settings.session->device().has_fp64) return std::nullopt;
  const auto candidates = mersenne::candidates_for(transform, length, settings.session->device());
  if (candidates.empty()) {
    log("{} at {} words does not fit", transform.name, length);
    return std::nullopt;
  }
  const mersenne::Plan& plan = candidates.front().plan;
  return Subject{&transform, length, plan.describe(),
                 [plan, session = settings.session](std::uint32_t exponent) {
                   return mersenne::make_device_ring(session, plan, exponent);
                 }};
}

}  // namespace

int run_limits(const ComputeOptions& options, bool only_check) {
  if (options.transform == "gmp" || options.device == "plain")
    throw InputError("GMP has no lengths, and so no limits");
  if (options.transform) mersenne::transform_named(*options.transform);
  const JobSettings settings = settings_for(options);
  const std::span<const Transform> transforms = settings.session
                                                    ? std::span(mersenne::transforms())
                                                    : std::span(&mersenne::cpu::transform(), 1);

  std::vector<Subject> subjects;
  for (const Transform& transform : transforms) {
    if (options.transform && transform.name != *options.transform) continue;
    for (const auto& entry : transform.largest_exponents) {
      if (options.length && entry.first != *options.length) continue;
      if (auto subject = subject_of(transform, entry.first, settings))
        subjects.push_back(std::move(*subject));
    }
  }
  if (subjects.empty()) {
    throw InputError(
        fmt::format("{} runs no such --transform and --length", settings.device_name()));
  }
  fmt::print("transform,words,largest_exponent\n");
  bool all_passed = true;
  for (const Subject& subject : subjects) all_passed &= report_limit(subject, only_check);
  return all_passed ? kExitDone : kExitMachineFailed;
}

}  // namespace residuum
