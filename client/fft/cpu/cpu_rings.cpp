#include "client/fft/cpu/cpu_rings.hpp"

#include <algorithm>

#include "client/fft/cpu/cpu_ring.hpp"
#include "client/runtime/log.hpp"
#include "client/simd/instruction_sets.hpp"
#include "core/base/errors.hpp"

namespace residuum::mersenne::cpu {
namespace {

// With fewer, handing the spectrum from core to core costs what another core would gain.
constexpr std::size_t kMinWordsPerThread = 32'768;

}  // namespace

RingChoices rings(const TransformRequest& request, unsigned max_threads) {
  if (request.transform && request.transform != transform().name) {
    throw InputError(fmt::format("--transform {} needs an OpenCL device; the host has {} and gmp",
                                 *request.transform, transform().name));
  }
  const std::size_t first = lengths_for(transform(), request).at(0);
  std::vector<std::size_t> lengths = transform().lengths_holding(request.exponent);
  std::erase_if(lengths, [&](std::size_t length) { return length < first; });
  const auto make = [lengths, exponent = request.exponent, max_threads](std::size_t index) {
    const std::size_t length = lengths.at(index);
    const auto threads =
        static_cast<unsigned>(std::clamp<std::size_t>(length / kMinWordsPerThread, 1, max_threads));
    log("Computing on host with {} {}, {} and {} thread{}, at {:.2f} bits a word", transform().name,
        length, simd::instruction_set(), threads, threads == 1 ? "" : "s",
        exponent / static_cast<double>(length));
    return make_ring(length, exponent, threads);
  };
  return {.device = "host",
          .make = make,
          .count = [count = lengths.size()] { return count; },
          .max_roundoff = request.max_roundoff};
}

}  // namespace residuum::mersenne::cpu
