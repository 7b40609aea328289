#include "client/jobs/collatz/sweep/sweep_job.hpp"

#include <fmt/core.h>

#include <random>

#include "client/jobs/collatz/sweep/sweep_cpu.hpp"
#include "client/jobs/collatz/sweep/sweep_device.hpp"
#include "client/runtime/search_job.hpp"
#include "core/collatz/sweep/outcome.hpp"

namespace residuum::sweep {
namespace {

class SweepJob final : public SearchJob<Tiles, Tally> {
 public:
  SweepJob(const SweepWork& work, const JobSettings& settings)
      : SearchJob(settings.for_search(), Tiles(work.shard()), Tally(work.shard())),
        work_(work),
        shard_(work.shard()),
        session_(settings.session) {}

  std::size_t checkpoint_bytes() const override {
    return std::size_t{16} * shard_.slices_covered() + 80 * tally_.reports().size();
  }
  OutcomePtr outcome() const override { return outcome_of(work_, tally_); }

 private:
  struct Batch {
    LaunchList list;
    std::uint64_t units;
    Tiles rest;
  };

  Steps prepare() override {
    if (!collatz::small_starts_fall()) throw failed_known_answer_test("The host");
    co_await kPause;
    if (!is_plain()) co_await find_known_answers();
  }

  // Some extensions of a prefix from each family.
  Steps find_known_answers() {
    for (unsigned family = 0; family <= shard_.prefix_bits(); ++family) {
      const std::uint64_t prefixes = shard_.prefixes().count(family);
      if (prefixes == 0) continue;
      const ResidueClass prefix = shard_.prefixes().at(family, prefixes / 2);
      const std::uint32_t extensions = prefix.height() < 4 * kBit ? 4096 : 64;
      known_tiles_.push_back({prefix, kExtensions - extensions, extensions, 0});
      follow_plainly(known_tiles_.back(), known_tally_);
      co_await kPause;
    }
  }

  SearchDevice& open_device() override {
    next_batch_.reset();  // The cursor may have gone back.
    if (!session_) return cpu_.emplace(pool_, shard_);
    return device_.emplace(session_, shard_);
  }

  Steps check_known_answers() override {
    Tally found(shard_);
    follow(known_tiles_, found);
    check_known_answer(found == known_tally_);
    co_await kPause;
  }

  Steps search_batch(std::uint64_t& units) override {
    if (!device_) {
      follow(cursor_.take(units, pool_.size() == 1 ? 1 : 32 * pool_.size()), tally_);
      co_return;
    }
    // Listing a batch takes a millisecond, so each is listed while the one before it runs.
    const auto list_next = [&] {
      Tiles rest = cursor_;
      next_batch_.emplace(Batch{device_.value().list_of(rest.take(units, 1)), units, rest});
    };
    if (!next_batch_) list_next();
    const Batch batch = std::exchange(next_batch_, std::nullopt).value();
    cursor_ = batch.rest;
    device_->follow(batch.list, tally_, list_next);
    units = batch.units;
  }

  void follow(const std::vector<Tile>& batch, Tally& tally) {
    if (device_) return device_->follow(batch, tally);
    if (cpu_) return cpu_->follow(batch, tally);
    pool_.tally(batch.size(), Tally(shard_), tally,
                [&](std::uint64_t i, Tally& part) { follow_plainly(batch[i], part); });
  }

  SweepWork work_;
  Shard shard_;
  std::shared_ptr<opencl::Session> session_;
  std::vector<Tile> known_tiles_;
  Tally known_tally_{shard_};
  std::optional<SweepDevice> device_;
  std::optional<Batch> next_batch_;
  std::optional<SweepCpu> cpu_;
};

std::vector<opencl::NamedProgram> programs(const WorkUnit& unit, const JobSettings& /*settings*/,
                                           const opencl::Device& device) {
  return {{"a Collatz sweep", sweep_source(unit.as<SweepWork>()->shard(), device)}};
}

std::vector<Trial> trials(const TrialSizes& sizes) {
  constexpr int kSamples = 20;
  constexpr double kDay = 86'400;
  // Each takes an H100 some seconds.
  const std::uint64_t shards = std::uint64_t{1} << (sizes.bound_bits - 52);
  Fields fields = Fields().with("bound_bits", sizes.bound_bits);
  if (sizes.from_bits) fields = fields.with("from_bits", *sizes.from_bits);
  const WorkUnit whole = WorkUnit::of(SweepWork(fields));
  Trial trial{{},
              fmt::format("{}, {} random shards", SweepWork::kName, kSamples),
              "days for all " + bounds_of(whole.as<SweepWork>()->shard()),
              scaled_by(whole.work().extent().amount / kDay)};
  trial.ends_with_check = false;
  std::random_device random;
  for (int i = 0; i < kSamples; ++i)
    trial.samples.push_back(whole.with("shards", shards).with("shard", random() % shards));
  return {trial};
}

}  // namespace

JobKind sweep_job_kind() {
  return {SweepWork::kName,
          make_job_of<SweepJob, SweepWork>,
          programs,
          {{SweepWork::kName, trials}},
          {{R"({"bound_bits": 32, "shard": 43, "shards": 256})",
            R"({"tested": "19243", "checksum": "26410"})"}}};
}

}  // namespace residuum::sweep
