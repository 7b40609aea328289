#include "client/fft/gpu/tuning_record.hpp"

#include <utility>

#include "core/base/digest.hpp"
#include "core/base/fields.hpp"

namespace residuum::mersenne {

TuningRecord::TuningRecord(const std::vector<Candidate>& candidates, const opencl::Device& device,
                           std::vector<Cache> caches)
    : caches_(std::move(caches)) {
  std::string key = device.identity();
  for (const Candidate& candidate : candidates) key += "\n" + candidate.plan.describe();
  name_ = "tuning-" + fingerprint(key);
}

TuningRecord::~TuningRecord() {
  if (has_started_) store_starts(0);
}

// The cache has a checksum, so what it finds is well formed.
std::optional<Winner> TuningRecord::winner() const {
  for (const Cache& cache : caches_) {
    const auto stored = cache.find(name_ + ".bin");
    if (!stored) continue;
    Fields fields = Fields::parse_cbor(*stored);
    return Winner{fields.require<std::string>("plan"), fields.require<std::string>("reason")};
  }
  return std::nullopt;
}

void TuningRecord::store(const Winner& winner) const {
  caches_.back().store(name_ + ".bin",
                       Fields().with("plan", winner.plan).with("reason", winner.reason).cbor());
}

void TuningRecord::count_start() {
  if (!std::exchange(has_started_, true)) store_starts(starts_without_end() + 1);
}

std::size_t TuningRecord::starts_without_end() const {
  return caches_.back().find(name_ + ".starts").value_or(Bytes()).size();
}

void TuningRecord::store_starts(std::size_t count) const {
  caches_.back().store(name_ + ".starts", Bytes(count));
}

}  // namespace residuum::mersenne
