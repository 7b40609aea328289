// Sieves and tests candidates on the CPU. Each thread takes a class at a time.
#pragma once

#include "client/jobs/mersenne/trial/plan.hpp"
#include "client/runtime/cpu_search_device.hpp"

namespace residuum::trial {

class TrialCpu final : public CpuSearchDevice {
 public:
  // A class then fits the second cache.
  static constexpr std::uint64_t kMaxSpan = std::uint64_t{kWheel} << 18;

  TrialCpu(ThreadPool& pool, std::uint32_t exponent);

  // The witnesses of a span within one level. Throws FailedCheck.
  std::vector<Uint128> search(const Span& span, unsigned rarity, std::uint64_t most_prime);

 private:
  std::vector<SievePrime> primes_;
};

}  // namespace residuum::trial
