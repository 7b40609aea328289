#include "client/jobs/mersenne/trial/trial_cpu.hpp"

#include "client/jobs/mersenne/trial/powers.hpp"

namespace residuum::trial {
namespace {

// The places of one class that no prime strikes. Each entry of `aimed` has, in place of
// `per_candidate`, the first place of class 0 that it strikes.
std::vector<std::uint32_t> sieve_class(std::span<const SievePrime> aimed, std::uint32_t offset,
                                       std::uint32_t size) {
  std::vector<std::uint8_t> is_left(size, 1);
  std::uint8_t* const flags = is_left.data();
  for (const auto& [prime, reciprocal, per_class, first] : aimed) {
    const std::uint32_t step = prime;
    for (std::uint32_t i = (first + offset * per_class) % step; i < size; i += step) flags[i] = 0;
  }
  std::vector<std::uint32_t> places(size + 1);
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < size; ++i) {
    places[count] = i;
    count += flags[i];
  }
  places.resize(count);
  return places;
}

}  // namespace

TrialCpu::TrialCpu(ThreadPool& pool, std::uint32_t exponent)
    : CpuSearchDevice(pool), primes_(sieve_primes(exponent, kMaxSpan / kWheel)) {
  watch(primes_);
}

std::vector<Uint128> TrialCpu::search(const Span& span, unsigned rarity, std::uint64_t most_prime) {
  const Uint128 first = span.candidate(span.first);
  std::vector<SievePrime> aimed;
  for (SievePrime entry : primes_for(span, primes_, most_prime)) {
    const auto rest = static_cast<std::uint64_t>(first % entry.prime);
    entry.per_candidate = static_cast<std::uint32_t>(rest * entry.per_candidate % entry.prime);
    aimed.push_back(entry);
  }
  const Powering plan = powering_for(span, rarity, limbs_for(level_of(first)));
  const Uint128 step = Uint128{2} * kWheel * span.exponent;
  const std::vector<std::uint32_t> classes = live_classes(span);
  std::vector<std::vector<Uint128>> hits(classes.size());
  pool_.run(classes.size(), [&](std::size_t index, unsigned /*thread*/) {
    const std::uint32_t offset = classes[index];
    const Uint128 base = span.candidate(span.first + offset);
    const std::vector<std::uint32_t> places = sieve_class(
        aimed, offset, static_cast<std::uint32_t>((span.size() + kWheel - 1 - offset) / kWheel));
    std::vector<std::uint64_t> values(places.begin(), places.end());
    values.resize((places.size() / kValuesAtOnce + 1) * kValuesAtOnce);
    replace_by_fractions({limbs_of(base), limbs_of(step), plan}, values);
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (values[i] <= plan.most_fraction) hits[index].push_back(base + places[i] * step);
    }
  });
  std::vector<Uint128> all;
  for (const auto& some : hits) all.insert(all.end(), some.begin(), some.end());
  return witnesses_among(std::move(all), span, rarity);
}

}  // namespace residuum::trial
