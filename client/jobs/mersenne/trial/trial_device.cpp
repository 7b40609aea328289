#include "client/jobs/mersenne/trial/trial_device.hpp"

#include <bit>

#include "core/base/narrow.hpp"

namespace residuum::trial {
namespace {

constexpr std::uint32_t kMaxHits = 1 << 14;

std::size_t group_size(const opencl::DeviceProfile& device) {
  return std::min<std::size_t>(256, std::bit_floor(device.max_group_size));
}

// Each prime costs a block some work, so blocks are as large as every GPU allows. The rest of its
// local memory is for the kernel's counters, and for a driver's own use.
std::uint32_t block_words(const opencl::DeviceProfile& device) {
  return to_uint32(std::min<std::uint64_t>(device.local_bytes, 32 << 10) / 4 - 256);
}

}  // namespace

opencl::ProgramSource trial_source(const opencl::DeviceProfile& device, unsigned limbs) {
  opencl::ProgramSource source;
  if (device.takes_ptx) source.add_option("-DHAS_PTX");
  source.define("LIMBS", limbs);
  source.define("WHEEL", kWheel);
  source.define("GROUP_SIZE", group_size(device));
  source.define("BLOCK_WORDS", block_words(device));
  source.define("SHARED_PRIMES", 64);
  source.define("MAX_PLACES", TrialDevice::kMaxPlaces);
  source.define("MAX_HITS", kMaxHits);
  source.add_files({"jobs/products.cl", "jobs/trial/powers.cl", "jobs/trial/search.cl"});
  return source;
}

TrialDevice::TrialDevice(std::shared_ptr<opencl::Session> session, std::uint32_t exponent,
                         unsigned limbs, std::uint32_t most_prime)
    : OpenClSearchDevice(std::move(session)),
      limbs_(limbs),
      primes_(sieve_primes(exponent, most_prime)),
      prime_table_(tables_.upload(primes_)),
      aimed_(session_->allocate(primes_.size() * sizeof(cl_uint4))),
      classes_(session_->allocate(kWheel * sizeof(cl_uint))),
      sums_(session_->allocate(sizeof(Batch::sums))),
      hits_(session_->allocate(kMaxHits * sizeof(cl_uint2))) {
  const cl::Program program = session_->build(trial_source(session_->device(), limbs));
  aim_ = session_->kernel(program, "aim_primes");
  search_ = session_->kernel(program, "search_blocks");
}

std::uint64_t TrialDevice::row_size() const {
  return std::uint64_t{32} * block_words(session_->device()) * kWheel;
}

std::vector<Uint128> TrialDevice::hits_in(const Span& span, unsigned rarity,
                                          std::uint64_t most_prime) {
  Batch batch{span, rarity, most_prime};
  run(batch, 0);
  const cl_uint count = batch.sums[0];
  if (count > span.size()) throw FailedCheck(Fault::kSeal, "a count of witnesses was damaged");
  if (count > kMaxHits) {
    std::vector<Uint128> found = hits_in(span.part(0, 2), rarity, most_prime);
    std::ranges::copy(hits_in(span.part(1, 2), rarity, most_prime), std::back_inserter(found));
    return found;
  }
  repeats_.pick(1, [&](std::uint64_t /*place*/) { return batch; });
  if (count == 0) return {};
  std::vector<Uint128> hits;
  for (const auto& [offset, place] : session_->read<std::array<cl_uint, 2>>(hits_, count))
    hits.push_back(span.candidate(span.first + offset + Uint128{place} * kWheel));
  return hits;
}

void TrialDevice::check_repeats() {
  repeats_.check(1, [&](std::span<const Batch> samples) {
    Batch again = samples[0];
    run(again, 1);
    return again.sums[0] == samples[0].sums[0] && again.sums[1] == samples[0].sums[1];
  });
}

void TrialDevice::run(Batch& batch, cl_uint shift) {
  const Span& span = batch.span;
  const std::vector<cl_uint> classes = live_classes(span);
  if (classes.empty()) return;
  const auto size = static_cast<cl_ulong>(span.size());
  const std::size_t groups = classes.size() * ((size - 1) / row_size() + 1);
  const std::size_t items = group_size(session_->device());
  const cl_uint prime_count = to_uint32(primes_for(span, primes_, batch.most_prime).size());
  const auto first = limbs_of(span.candidate(span.first));
  session_->write<cl_uint>(classes_, classes);
  session_->clear(sums_);
  session_->run(aim_, {prime_count / items + 1, items}, prime_table_, prime_count, first, aimed_);
  session_->run(search_, {groups, items}, aimed_, prime_count, classes_, to_uint32(classes.size()),
                first, size, powering_for(span, batch.rarity, limbs_), shift, ++launch_, sums_,
                hits_);
  session_->read_into<cl_uint>(batch.sums, sums_);
  if (batch.sums[2] != static_cast<cl_uint>(groups * launch_ + groups * (groups - 1) / 2))
    throw FailedCheck(Fault::kSeal, "some blocks of candidates were not tested");
}

}  // namespace residuum::trial
