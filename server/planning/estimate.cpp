#include "server/planning/estimate.hpp"

#include <fmt/format.h>

#include <cmath>

#include "server/common/figures.hpp"
#include "server/common/log.hpp"

namespace residuum::server {
namespace {

constexpr std::uint64_t kSamples = 200;

class Sampler {
 public:
  Sampler(const Campaign& campaign, bool has_replicas)
      : space_(campaign.search_space()),
        job_seconds_(campaign.job_seconds),
        has_replicas_(has_replicas) {}

  const Estimate& estimate() const { return estimate_; }

  void take_list(const std::vector<Bounds>& entries) {
    const std::uint64_t count = std::min<std::uint64_t>(entries.size(), kSamples);
    for (std::uint64_t i = 0; i < count; ++i) {
      add(chunk_of(entries[(2 * i + 1) * entries.size() / (2 * count)]).value(),
          static_cast<double>(entries.size()) / static_cast<double>(count));
    }
  }

  // The first jobs are taken as they are, so a short campaign is counted exactly.
  void take_range(Bounds rest, double excluded) {
    for (std::uint64_t taken = 0; const auto chunk = chunk_of(rest); ++taken) {
      if (taken == kSamples) {
        take_long_range(rest, *chunk);
        break;
      }
      add(*chunk, 1);
      if (chunk->last == rest.max) break;
      rest.min = chunk->last + 1;
    }
    leave_out(excluded / positions_with_work_);
  }

 private:
  std::optional<Chunk> chunk_of(Bounds rest) const {
    return space_->first_chunk(rest, job_seconds_);
  }

  void add(const Chunk& chunk, double count) {
    positions_with_work_ += count;
    estimate_.add(chunk.unit, count, has_replicas_);
    for (auto next = space_->usual_follow_up(chunk.last, chunk.unit); next;
         next = space_->usual_follow_up(chunk.last, *next))
      estimate_.add(*next, count, has_replicas_);
  }

  void take_long_range(Bounds range, const Chunk& first) {
    const Uint128 span = Uint128{range.max - range.min} + 1;
    if (!space_->job_count(range))  // Then all jobs are alike.
      return add(first,
                 static_cast<double>(span) / static_cast<double>(first.last - range.min + 1));
    const auto border = [&](std::uint64_t part) {
      return range.min + static_cast<std::uint64_t>(span * part / kSamples);
    };
    for (std::uint64_t part = 0; part < kSamples; ++part) {
      const Bounds some = {border(part), border(part + 1) - 1};
      if (some.min > some.max) continue;
      if (const auto chunk = chunk_of(some)) add(*chunk, space_->job_count(some).value());
    }
  }

  void leave_out(double share) {
    for (double* total : {&estimate_.jobs, &estimate_.gpu_seconds, &estimate_.cpu_seconds,
                          &estimate_.ledger_bytes, &estimate_.proof_bytes})
      *total *= 1 - share;
  }

  std::unique_ptr<SearchSpace> space_;
  double job_seconds_;
  bool has_replicas_;
  Estimate estimate_;
  double positions_with_work_ = 0;
};

}  // namespace

void Estimate::add(const WorkUnit& unit, double count, bool has_replicas) {
  constexpr double kLedgerBytesPerJob = 1000;
  constexpr double kLedgerBytesPerSlice = 4;
  const Work& work = unit.work();
  const Cost cost = work.cost();
  const double runs = has_replicas && work.max_proof_bytes() == 0 && !work.has_witnesses() ? 2 : 1;
  jobs += count;
  gpu_seconds += count * runs * cost.gpu_seconds;
  cpu_seconds += count * runs * cost.cpu_seconds;
  ledger_bytes += count * (kLedgerBytesPerJob + kLedgerBytesPerSlice * work.slice_count());
  proof_bytes += count * static_cast<double>(work.max_proof_bytes());
  max_volunteer_bytes = std::max(max_volunteer_bytes, cost.disk_bytes);
}

Estimate estimate_of(const Campaign& campaign, const std::vector<Bounds>& positions,
                     bool has_replicas) {
  Sampler sampler(campaign, has_replicas);
  if (campaign.is_list) {
    sampler.take_list(positions);
  } else {
    std::int64_t excluded = campaign.span;
    for (const Bounds some : positions)
      excluded -= static_cast<std::int64_t>(some.max - some.min + 1);
    sampler.take_range(campaign.positions(0, campaign.span), static_cast<double>(excluded));
  }
  return sampler.estimate();
}

void print_estimate(const Estimate& total) {
  fmt::print(
      "  jobs  {}\n  time  {} GPU-days of an H100, or {} CPU-years of one core, with replicas\n"
      "  disk  {} in the ledger, and up to {} on a volunteer's computer\n",
      with_commas(fmt::format("{:.0f}", total.jobs)), rounded(total.gpu_seconds / kDay),
      rounded(total.cpu_seconds / kDay / 365), in_megabytes(total.ledger_bytes),
      in_megabytes(total.max_volunteer_bytes));
  if (total.proof_bytes > 0)
    fmt::print("        {} of proofs pass through the server\n", in_megabytes(total.proof_bytes));
}

}  // namespace residuum::server
