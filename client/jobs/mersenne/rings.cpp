#include "client/jobs/mersenne/rings.hpp"

#include "client/fft/gpu/device_rings.hpp"
#include "client/runtime/log.hpp"
#include "core/base/errors.hpp"
#include "core/mersenne/gmp_ring.hpp"

namespace residuum::mersenne {
namespace {

// Below this a whole test takes GMP less time than compiling a kernel.
constexpr std::uint32_t kMinDeviceExponent = 2000;

bool uses_gmp(std::uint32_t exponent, const JobSettings& settings, bool has_device) {
  const bool names_gmp = settings.transform == "gmp";
  if (settings.transform && !names_gmp) transform_named(*settings.transform);
  const bool wants_kernels = (settings.transform && !names_gmp) || settings.length;
  if (wants_kernels && (!has_device || names_gmp)) {
    throw InputError("--length and --transform need an OpenCL device, but this run uses GMP");
  }
  return !wants_kernels && (!has_device || names_gmp || exponent < kMinDeviceExponent);
}

}  // namespace

RingChoices rings_for(std::uint32_t exponent, double max_roundoff, const JobSettings& settings) {
  if (uses_gmp(exponent, settings, settings.session != nullptr)) {
    return {"host", [exponent](std::size_t /*index*/) {
              log("Computing with GMP on the host");
              return std::make_unique<GmpRing>(exponent);
            }};
  }
  TuningMeans means{{}, settings.compile_threads};
  if (settings.tuning_folder) means.caches.emplace_back(*settings.tuning_folder);
  means.caches.emplace_back(settings.cache_folder);
  return device_rings({exponent, max_roundoff, settings.transform, settings.length},
                      settings.session, std::move(means));
}

std::vector<opencl::NamedProgram> ring_programs(std::uint32_t exponent, double max_roundoff,
                                                const JobSettings& settings,
                                                const opencl::Device& device) {
  if (uses_gmp(exponent, settings, true))
    throw InputError(fmt::format("exponent {} would run on GMP, which has no kernels", exponent));
  return programs_for({exponent, max_roundoff, settings.transform, settings.length}, device);
}

}  // namespace residuum::mersenne
