#include "client/jobs/collatz/range/range_job.hpp"

#include "client/jobs/collatz/range/live_classes.hpp"
#include "client/jobs/collatz/range/range_cpu.hpp"
#include "client/jobs/collatz/range/range_device.hpp"
#include "client/runtime/search_job.hpp"
#include "core/collatz/range/outcome.hpp"

namespace residuum::collatz {
namespace {

// Strips depend on the range alone, so checkpoints count those.
struct Cursor {
  std::uint64_t strips = 0;
  std::uint64_t strips_done = 0;
  std::uint64_t tiles_into_strip = 0;

  double fraction_done() const {
    return static_cast<double>(strips_done) / static_cast<double>(strips);
  }
  bool is_done() const { return strips_done == strips; }
  bool can_be_saved() const { return tiles_into_strip == 0; }
  void write(FieldWriter& state) const { state.put("strips_done", strips_done); }
  void read(Fields& state) { strips_done = state.require_integer("strips_done", {0, strips}); }
};

class RangeJob final : public SearchJob<Cursor, Tally> {
 public:
  RangeJob(const RangeWork& work, const JobSettings& settings)
      : SearchJob(settings.for_search(), {Tiling::strip_count(work.range())}, Tally(work.range())),
        work_(work),
        range_(work.range()),
        session_(settings.session),
        cache_(settings.cache_folder) {}

  std::size_t checkpoint_bytes() const override { return std::size_t{16} * range_.slice_count(); }
  OutcomePtr outcome() const override { return outcome_of(work_, tally_); }

 private:
  struct KnownAnswer {
    TileRun tile;
    Tally before;
    Tally after;
  };

  Steps prepare() override {
    // The sieve's rule of descent holds from 99,781 up.
    if (!small_starts_fall()) throw failed_known_answer_test("The host");
    std::vector<std::vector<PackedClass>> slices;
    co_await find_live_classes(range_, cache_, slices);
    tiling_.emplace(range_, std::move(slices));
    if (!is_plain()) find_known_answers();
  }

  // A tile that the CPU has followed once gives the kernel a ceiling, so that it counts most paths
  // itself and defers a few.
  void find_known_answers() {
    for (const TileRun tile : {TileRun{0, 1}, TileRun{tiling_->tile_count() - 1, 1}}) {
      Tally once(range_);
      tiling_->follow_plainly(tile, once);
      Tally twice = once;
      twice.add(once);
      known_answers_.push_back({tile, once, twice});
    }
  }

  SearchDevice& open_device() override {
    if (!session_) return cpu_.emplace(pool_, *tiling_);
    return device_.emplace(session_, *tiling_);
  }

  Steps check_known_answers() override {
    for (const KnownAnswer& known : known_answers_) {
      Tally found = known.before;
      follow(known.tile, found);
      check_known_answer(found == known.after);
      co_await kPause;
    }
  }

  Steps search_batch(std::uint64_t& units) override {
    const TileRun tiles = next_run(units);
    follow(tiles, tally_);
    units = tiles.count;
    const std::uint64_t next = tiles.first + tiles.count;
    cursor_.strips_done = tiling_->strip_of(next);
    cursor_.tiles_into_strip = next - tiling_->first_tile_of_strip(cursor_.strips_done);
    co_return;
  }

  void follow(TileRun tiles, Tally& tally) {
    if (device_) return device_->follow(tiles, tally);
    if (cpu_) return cpu_->follow(tiles, tally);
    pool_.tally(tiles.count, Tally(range_), tally, [&](std::uint64_t i, Tally& part) {
      tiling_->follow_plainly({tiles.first + i, 1}, part);
    });
  }

  // Ends with a strip where it can, since only there can the job be saved.
  TileRun next_run(std::uint64_t most) const {
    const std::uint64_t next =
        tiling_->first_tile_of_strip(cursor_.strips_done) + cursor_.tiles_into_strip;
    const std::uint64_t end =
        std::min(next + std::min(most, RangeDevice::kMaxTiles), tiling_->tile_count());
    const std::uint64_t strip_start = tiling_->first_tile_of_strip(tiling_->strip_of(end));
    return {next, (strip_start > next ? strip_start : end) - next};
  }

  RangeWork work_;
  Range range_;
  std::shared_ptr<opencl::Session> session_;
  Cache cache_;
  std::optional<Tiling> tiling_;
  std::vector<KnownAnswer> known_answers_;
  std::optional<RangeDevice> device_;
  std::optional<RangeCpu> cpu_;
};

std::vector<opencl::NamedProgram> programs(const WorkUnit& unit, const JobSettings& /*settings*/,
                                           const opencl::Device& device) {
  return {{"a Collatz range", follow_source(unit.as<RangeWork>()->range(), device)}};
}

std::vector<Trial> trials(const TrialSizes& sizes) {
  Fields fields = Fields()
                      .with("task_id", 1 << (71 - 56))
                      .with("task_size", 56)
                      .with("sieve_bits", sizes.sieve_bits);
  return {{{WorkUnit::of(RangeWork(fields))},
           "collatz near 2^71",
           "s per 2^40 numbers",
           scaled_by(0x1p40)}};
}

}  // namespace

// The second self-test holds a path that passes 2^128.
JobKind range_job_kind() {
  return {RangeWork::kName,
          make_job_of<RangeJob, RangeWork>,
          programs,
          {{RangeWork::kName, trials}},
          {{R"({"task_id": 8796093022208, "task_size": 28, "sieve_bits": 20})",
            R"({"checksum": "68060786", "peak": "114585365523995108722863310706"})"},
           {R"({"task_id": 105253229746024, "task_size": 24, "sieve_bits": 16})",
            R"({"checksum": "4794950", "peak": "394170168671074358667552016954030019514164"})"}}};
}

}  // namespace residuum::collatz
