// Sieves and tests candidates with the OpenCL kernels.
#pragma once

#include "client/jobs/mersenne/trial/plan.hpp"
#include "client/opencl/search_device.hpp"
#include "client/runtime/repeats.hpp"

namespace residuum::trial {

opencl::ProgramSource trial_source(const opencl::DeviceProfile& device, unsigned limbs);

class TrialDevice final : public opencl::OpenClSearchDevice {
 public:
  static constexpr std::uint32_t kMaxPlaces = 1 << 29;
  static constexpr std::uint64_t kMaxSpan = std::uint64_t{kMaxPlaces} * kWheel;

  TrialDevice(std::shared_ptr<opencl::Session> session, std::uint32_t exponent, unsigned limbs,
              std::uint32_t most_prime = kMaxSievePrime);

  // So many candidates fill one block of each class.
  std::uint64_t row_size() const;

  // What the kernel reports of a span within one level, composites too. A few spans are noted,
  // which check_repeats() searches again in other groups. Both throw FailedCheck.
  std::vector<Uint128> hits_in(const Span& span, unsigned rarity, std::uint64_t most_prime);
  std::vector<Uint128> search(const Span& span, unsigned rarity, std::uint64_t most_prime) {
    return witnesses_among(hits_in(span, rarity, most_prime), span, rarity);
  }
  bool has_batch_of_repeats() const override { return repeats_.fill_a_batch(); }
  void check_repeats() override;

 private:
  struct Batch {
    Span span;
    unsigned rarity = 0;
    std::uint64_t most_prime = 0;
    std::array<cl_uint, 3> sums = {};  // As the kernel leaves them.
  };

  void run(Batch& batch, cl_uint shift);

  unsigned limbs_;
  std::vector<SievePrime> primes_;
  opencl::Kernel aim_;
  opencl::Kernel search_;
  opencl::Buffer prime_table_;
  opencl::Buffer aimed_;
  opencl::Buffer classes_;
  opencl::Buffer sums_;
  opencl::Buffer hits_;
  cl_uint launch_ = 0;
  Repeats<Batch> repeats_;
};

}  // namespace residuum::trial
