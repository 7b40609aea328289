#include "client/mersenne/rings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/log.hpp"
#include "client/mersenne/device_ring.hpp"
#include "client/mersenne/tuner.hpp"
#include "client/opencl/session.hpp"
#include "core/errors.hpp"
#include "core/integer.hpp"
#include "core/mersenne/gmp_ring.hpp"

namespace residuum::mersenne {
namespace {

// Below this a whole test takes GMP less time than compiling a kernel.
constexpr std::uint32_t kLeastDeviceExponent = 2000;
// A longer length can be the faster one, but not if it is longer than this.
constexpr double kMostPadding = 1.35;

bool uses_gmp(std::uint32_t exponent, const JobSettings& settings) {
  const bool names_gmp = settings.transform == "gmp";
  if (settings.transform && !names_gmp) transform_named(*settings.transform);
  const bool wants_kernels = (settings.transform && !names_gmp) || settings.length;
  if (wants_kernels && (!settings.session || names_gmp)) {
    throw InputError("--length and --transform need an OpenCL device, but this run uses GMP");
  }
  return !wants_kernels && (!settings.session || names_gmp || exponent < kLeastDeviceExponent);
}

std::vector<const Transform*> transforms_for(const JobSettings& settings) {
  const opencl::Device& device = settings.session->device();
  std::vector<const Transform*> usable;
  for (const Transform& transform : transforms()) {
    if (settings.transform ? transform.name != *settings.transform : !transform.is_default)
      continue;
    if (device.has_fp64 || !transform.needs_fp64) usable.push_back(&transform);
  }
  if (usable.empty()) {
    throw InputError(fmt::format("--transform {} needs FP64, which {} lacks. Leave the option out",
                                 settings.transform.value_or(""), device.name));
  }
  // A length is of one transform.
  if (settings.length) usable.resize(1);
  return usable;
}

std::vector<std::size_t> lengths_for(const Transform& transform, std::uint32_t exponent,
                                     const JobSettings& settings) {
  std::vector<std::size_t> lengths = transform.lengths_holding(exponent);
  if (settings.length) {
    if (std::ranges::count(lengths, *settings.length) > 0) return {*settings.length};
    throw InputError(fmt::format(
        "--length {} of {} cannot hold exponent {}; {}", *settings.length, transform.name, exponent,
        lengths.empty() ? "no length can"
                        : fmt::format("these can: {}", fmt::join(lengths, ", "))));
  }
  std::erase_if(lengths, [&](std::size_t length) { return !transform.is_safe(length, exponent); });
  if (lengths.empty() && settings.transform) {
    const std::uint32_t largest = transform.largest_exponents.rbegin()->second;
    throw InputError(fmt::format(
        "--transform {} cannot hold exponent {}, which is {}. Leave the option out", transform.name,
        exponent, exponent > largest ? "above its limit of " + with_commas(largest) : "too small"));
  }
  return lengths;
}

std::vector<Candidate> all_candidates(std::uint32_t exponent, const JobSettings& settings) {
  const opencl::Device& device = settings.session->device();
  std::vector<Candidate> all;
  for (const Transform* transform : transforms_for(settings)) {
    double longest = 1e18;
    for (const std::size_t length : lengths_for(*transform, exponent, settings)) {
      if (static_cast<double>(length) > longest) break;
      const std::vector<Candidate> found = candidates_for(*transform, length, device);
      if (!found.empty()) longest = std::min(longest, static_cast<double>(length) * kMostPadding);
      all.insert(all.end(), found.begin(), found.end());
    }
  }
  if (all.empty()) {
    throw MachineError(fmt::format("no transform for exponent {} fits {}. Use --device host",
                                   exponent, device.name));
  }
  return all;
}

class DeviceRings {
 public:
  DeviceRings(std::uint32_t exponent, const JobSettings& settings)
      : exponent_(exponent),
        session_(settings.session),
        tuner_(all_candidates(exponent, settings), session_->device(),
               Cache(settings.cache_folder)) {}

  bool is_tuned() const { return tuner_.has_timed(); }
  std::size_t count() const { return 1 + fallbacks().size(); }

  std::unique_ptr<Ring> make(std::size_t index) const {
    const Choice choice =
        index == 0 ? tuner_.choice() : Choice{fallbacks().at(index - 1), "the next that is longer"};
    log("Computing on {} with {}, at {:.2f} bits a word: {}", session_->device().name,
        choice.plan.describe(), exponent_ / static_cast<double>(choice.plan.words()),
        choice.reason);
    return make_device_ring(session_, choice.plan, exponent_);
  }

  Steps tune(double seconds) {
    log("Timing transforms on {} for up to about {:.0f} s", session_->device().name, seconds);
    return tuner_.search(
        [this](const Plan& plan) { return make_device_ring(session_, plan, exponent_); }, exponent_,
        seconds);
  }

 private:
  std::vector<Plan> fallbacks() const {
    const Plan& first = tuner_.choice().plan;
    std::vector<Plan> plans;
    for (const std::size_t length : first.transform->lengths_holding(exponent_)) {
      if (length <= first.words()) continue;
      const auto candidates = candidates_for(*first.transform, length, session_->device());
      if (!candidates.empty()) plans.push_back(candidates.front().plan);
    }
    return plans;
  }

  std::uint32_t exponent_;
  std::shared_ptr<opencl::Session> session_;
  Tuner tuner_;
};

}  // namespace

RingChoices rings_for(std::uint32_t exponent, const JobSettings& settings) {
  if (uses_gmp(exponent, settings)) {
    return {"host", [exponent](std::size_t /*index*/) {
              log("Computing with GMP on the host");
              return std::make_unique<GmpRing>(exponent);
            }};
  }
  const auto rings = std::make_shared<DeviceRings>(exponent, settings);
  return {.device = settings.session->device().name,
          .make = [rings](std::size_t index) { return rings->make(index); },
          .count = [rings] { return rings->count(); },
          .tune = [rings](double seconds) { return rings->tune(seconds); },
          .is_tuned = rings->is_tuned()};
}

const Transform& transform_named(const std::string& name) {
  if (const Transform* transform = find_transform(name)) return *transform;
  std::vector<std::string_view> names;
  for (const Transform& transform : transforms()) names.push_back(transform.name);
  throw InputError(
      fmt::format("--transform must be {} or gmp, not \"{}\"", fmt::join(names, ", "), name));
}

}  // namespace residuum::mersenne
