#include "client/mersenne/rings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/log.hpp"
#include "client/mersenne/fp64_ring.hpp"
#include "client/opencl/session.hpp"
#include "core/errors.hpp"
#include "core/integer.hpp"
#include "core/mersenne/gmp_ring.hpp"
#include "core/mersenne/lengths.hpp"

namespace residuum::mersenne {
namespace {

// Below this a whole test takes GMP less time than compiling a kernel.
constexpr std::uint32_t kLeastDeviceExponent = 2000;

bool uses_gmp(std::uint32_t exponent, const JobSettings& settings) {
  const auto& transform = settings.transform;
  if (transform && transform != "fp64" && transform != "gmp") {
    throw InputError(fmt::format("--transform must be fp64 or gmp, not \"{}\"", *transform));
  }
  const bool wants_kernels = transform == "fp64" || settings.length;
  if (wants_kernels && (!settings.session || transform == "gmp")) {
    throw InputError("--length and --transform fp64 need an OpenCL device, but this run uses GMP");
  }
  return !wants_kernels &&
         (!settings.session || transform == "gmp" || exponent < kLeastDeviceExponent);
}

std::vector<Plan> plans_for(std::uint32_t exponent, const JobSettings& settings) {
  const opencl::Device& device = settings.session->device();
  std::vector<Plan> plans;
  std::vector<std::size_t> possible;
  for (const std::size_t length : lengths_holding(exponent)) {
    auto plan = plan_transform(length, {device.max_group_size, device.local_bytes});
    if (!plan) continue;
    possible.push_back(length);
    if (settings.length ? length >= *settings.length : is_safe(length, exponent)) {
      plans.push_back(std::move(*plan));
    }
  }
  if (settings.length && std::ranges::count(possible, *settings.length) == 0) {
    throw InputError(
        fmt::format("--length {} cannot hold exponent {}; {}", *settings.length, exponent,
                    possible.empty() ? "no length can"
                                     : fmt::format("these can: {}", fmt::join(possible, ", "))));
  }
  if (plans.empty()) {
    throw MachineError(fmt::format("no fp64 transform for exponent {} fits {}. Use --device host",
                                   exponent, device.name));
  }
  return plans;
}

}  // namespace

RingChoices rings_for(std::uint32_t exponent, const JobSettings& settings) {
  if (uses_gmp(exponent, settings)) {
    return {"host", {[exponent] {
              log("Computing with GMP on the host");
              return std::make_unique<GmpRing>(exponent);
            }}};
  }
  const opencl::Device& device = settings.session->device();
  if (!device.has_fp64) {
    throw MachineError(fmt::format(
        "{} has no FP64, which Mersenne tests need. Choose another device with --device "
        "(`residuum devices` lists them), or give this one Collatz work",
        device.name));
  }
  // From this generation on, NVIDIA documents how groups can see each other's writes.
  const Launches launches =
      device.nvidia_generation >= 7 ? Launches::kChained : Launches::kSeparate;
  RingChoices choices{device.name, {}};
  for (const Plan& plan : plans_for(exponent, settings)) {
    choices.makers.emplace_back([session = settings.session, plan, launches, exponent] {
      log("Computing on {} with fp64, length {} = 2 x {}, {:.2f} bits a word",
          session->device().name, with_commas(plan.words()), plan.describe(),
          exponent / static_cast<double>(plan.words()));
      return make_fp64_ring(session, plan, launches, exponent);
    });
  }
  return choices;
}

}  // namespace residuum::mersenne
