#include "client/jobs/mersenne/rings.hpp"

#include "client/fft/cpu/cpu_rings.hpp"
#include "client/fft/gpu/device_rings.hpp"
#include "client/runtime/log.hpp"
#include "core/base/errors.hpp"
#include "core/mersenne/gmp_ring.hpp"

namespace residuum::mersenne {
namespace {

// Below this a whole test takes GMP less time than compiling a kernel.
constexpr std::uint32_t kMinDeviceExponent = 2000;

// Below this GMP takes under 0.1 s for a whole test, so the FFT has little to gain.
constexpr std::uint32_t kMinHostExponent = 10'000;

bool uses_gmp(std::uint32_t exponent, const JobSettings& settings, std::uint32_t min_exponent) {
  const bool names_gmp = settings.transform == "gmp";
  if (settings.transform && !names_gmp) transform_named(*settings.transform);
  const bool wants_transform = (settings.transform && !names_gmp) || settings.length;
  const bool wants_gmp = names_gmp || settings.is_plain;
  if (wants_transform && wants_gmp)
    throw InputError("--length and --transform choose a transform, but this run uses GMP");
  return wants_gmp || (!wants_transform && exponent < min_exponent);
}

}  // namespace

RingChoices rings_for(std::uint32_t exponent, double max_roundoff, const JobSettings& settings) {
  if (uses_gmp(exponent, settings, settings.session ? kMinDeviceExponent : kMinHostExponent)) {
    return {.device = "host",
            .make =
                [exponent](std::size_t /*index*/) {
                  log("Computing with GMP on the host");
                  return std::make_unique<GmpRing>(exponent);
                },
            .is_gmp = true};
  }
  const TransformRequest request{exponent, max_roundoff, settings.transform, settings.length};
  if (!settings.session) return cpu::rings(request, settings.threads);
  TuningMeans means{{}, settings.compile_threads};
  if (settings.tuning_folder) means.caches.emplace_back(*settings.tuning_folder);
  means.caches.emplace_back(settings.cache_folder);
  return device_rings(request, settings.session, std::move(means));
}

std::vector<opencl::NamedProgram> ring_programs(std::uint32_t exponent, double max_roundoff,
                                                const JobSettings& settings,
                                                const opencl::Device& device) {
  if (uses_gmp(exponent, settings, kMinDeviceExponent))
    throw InputError(fmt::format("exponent {} would run on GMP, which has no kernels", exponent));
  return programs_for({exponent, max_roundoff, settings.transform, settings.length}, device);
}

}  // namespace residuum::mersenne
