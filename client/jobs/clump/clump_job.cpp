#include "client/jobs/clump/clump_job.hpp"

#include "client/jobs/clump/batches.hpp"
#include "client/jobs/clump/clump_cpu.hpp"
#include "client/runtime/search_job.hpp"
#include "core/clump/outcome.hpp"
#include "core/clump/search.hpp"

namespace residuum::clump {
namespace {

struct Cursor {
  Range range;
  std::uint32_t next_tile = range.first();

  double fraction_done() const {
    return static_cast<double>(next_tile - range.first()) / (range.stop() - range.first());
  }
  bool is_done() const { return next_tile == range.stop(); }
  static bool can_be_saved() { return true; }
  void write(FieldWriter& state) const { state.put("next_tile", next_tile); }
  void read(Fields& state) {
    next_tile = static_cast<std::uint32_t>(
        state.require_integer("next_tile", {range.first(), range.stop()}));
  }
};

class ClumpJob final : public SearchJob<Cursor, Tally> {
 public:
  ClumpJob(const ClumpWork& work, const JobSettings& settings)
      : SearchJob(settings.for_search(), {work.range()}, Tally(work.range()), 1.0 / kStripsPerTile),
        work_(work),
        range_(work.range()),
        session_(settings.session) {}

  std::size_t checkpoint_bytes() const override {
    return std::size_t{36} * range_.slices_covered();
  }
  OutcomePtr outcome() const override { return outcome_of(work_, tally_); }

 private:
  SearchDevice& open_device() override {
    if (!session_) return cpu_.emplace(pool_);
    return device_.emplace(session_, bedrock_terrain(session_), range_.min_size);
  }

  // The plain reference's answer for one tile, on the first map and on the last by turns.
  Steps check_known_answers() override {
    constexpr std::uint32_t kTile = 6567;
    const Findings expected{{15, 405, 42, 1167040240}, Clump{42, kTile, {336477, -274407}}};
    if (cpu_) {
      check_known_answer(cpu_->search({kTile}, 1, kDefaultMinSize).back() == expected);
    } else {
      const std::uint32_t tiles = known_answer_checks_++ % 2 == 0 ? 1 : device_->tiles_per_launch();
      check_known_answer(device_->search(kTile + 1 - tiles, tiles, kDefaultMinSize).back() ==
                         expected);
    }
    co_await kPause;
  }

  Steps search_batch(std::uint64_t& units) override {
    units = std::min<std::uint64_t>(
        {units, range_.stop() - cursor_.next_tile, ClumpDevice::kMaxTilesPerBatch});
    const Batch batch{{cursor_.next_tile}, static_cast<std::uint32_t>(units), range_.min_size};
    if (cpu_) {
      for (std::uint32_t tile = batch.first.index;
           const Findings& found : cpu_->search(batch.first, batch.tiles, batch.min_size))
        tally_.add(tile++, found);
    } else if (device_) {
      co_await search_on_device(*device_, batch, tally_);
    } else {
      co_await search_plainly(is_bedrock, batch, pool_, tally_);
    }
    cursor_.next_tile += batch.tiles;
  }

  ClumpWork work_;
  Range range_;
  std::shared_ptr<opencl::Session> session_;
  std::optional<ClumpDevice> device_;
  std::optional<ClumpCpu> cpu_;
  unsigned known_answer_checks_ = 0;
};

std::vector<opencl::NamedProgram> programs(const WorkUnit& unit, const JobSettings& /*settings*/,
                                           const opencl::Device& /*device*/) {
  return {{"drawing bedrock", drawing_source({})},
          {"finding its clumps", search_source({}, unit.as<ClumpWork>()->range().min_size)}};
}

std::vector<Trial> trials(const TrialSizes& /*sizes*/) {
  Fields world = Fields().with("start", 0).with("end", kWorldTiles);
  return {{{WorkUnit::of(ClumpWork(world))}, "clump", "tiles a second", [](double seconds) {
             return 1 / seconds;
           }}};
}

}  // namespace

JobKind clump_job_kind() {
  return {
      ClumpWork::kName,
      make_job_of<ClumpJob, ClumpWork>,
      programs,
      {{ClumpWork::kName, trials}},
      {{R"({"start": 7, "end": 8, "min_size": 12})",
        R"({"count": "5704", "blocks": "76570", "best": {"size": 28, "x": 3039, "z": -7086}})"}}};
}

}  // namespace residuum::clump
