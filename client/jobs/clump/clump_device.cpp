#include "client/jobs/clump/clump_device.hpp"

#include "client/runtime/checks.hpp"
#include "core/clump/range.hpp"
#include "core/clump/search.hpp"

namespace residuum::clump {
namespace {

constexpr std::int32_t kBandLines = 64;
constexpr std::int32_t kWindowStride = 48;
// The most that the 6 bits of a rank can hold.
constexpr std::uint32_t kMaxBlocks = 63;

// Mirrors the kernel's structure.
struct TileTally {
  cl_uint count;
  cl_uint blocks;
  cl_uint digest;
  cl_uint best;
  cl_uint seal;
  cl_uint has_overflowed;

  bool operator==(const TileTally&) const = default;
};
using TallyCopies = std::array<TileTally, 2>;

// The first window starts 8 blocks before the tile.
std::int32_t windows(const MapShape& shape) {
  return (shape.tile_side + 8 + kWindowStride - 1) / kWindowStride;
}

std::size_t groups_per_tile(const MapShape& shape) {
  const auto items = static_cast<std::size_t>(windows(shape) * shape.tile_side / kBandLines);
  return (items - 1) / kGroupSize + 1;
}

// A large GPU needs many tiles in a launch to stay busy. These take at most 199 MiB.
std::size_t map_count(const opencl::Session& session, const MapShape& shape) {
  const opencl::Device& device = session.device();
  const std::uint64_t room = std::min(device.global_bytes / 4, device.max_buffer_bytes);
  const std::size_t most = session.throttle().is_gentle ? 4 : 24;
  return device.is_gpu ? std::clamp<std::size_t>(room / shape.bytes(), 1, most) : 2;
}

std::optional<Clump> best_witness(const TileTally& tally, const Tile& tile) {
  if (tally.best == 0) return std::nullopt;
  const auto offset = static_cast<std::int32_t>(~tally.best % (1U << 26));
  const Block corner = tile.corner();
  return Clump{
      tally.best >> 26, tile.index, {corner.x + offset / kTileSide, corner.z + offset % kTileSide}};
}

std::optional<Findings> findings_in(const TileTally& tally, const Tile& tile) {
  if (tally.has_overflowed != 0) return std::nullopt;
  const auto best = tally.count > 0 ? best_witness(tally, tile) : std::nullopt;
  return Findings{{tally.count, tally.blocks, best ? best->size : 0, tally.digest}, best};
}

}  // namespace

opencl::ProgramSource search_source(const MapShape& shape, std::uint32_t min_size) {
  const std::uint32_t shrinks = shrinks_for(min_size);
  opencl::ProgramSource source = shape.source();
  source.define("SHRINKS", shrinks);
  source.define("BAND_LINES", kBandLines);
  source.define("WINDOW_STRIDE", kWindowStride);
  // Over twice what a group finds in real bedrock.
  source.define("QUEUE_CAPACITY", 512 << (6 - shrinks));
  source.define("MAX_BLOCKS", kMaxBlocks);
  source.define("WINDOWS", windows(shape));
  source.define("GROUPS_PER_TILE", groups_per_tile(shape));
  source.add_files({"jobs/clump/sift.cl", "jobs/clump/search.cl"});
  return source;
}

ClumpDevice::ClumpDevice(std::shared_ptr<opencl::Session> session, Terrain terrain,
                         std::uint32_t smallest_min_size)
    : OpenClSearchDevice(std::move(session)),
      terrain_(std::move(terrain)),
      kernel_(session_->kernel(session_->build(search_source(terrain_.shape, smallest_min_size)),
                               "search_maps")),
      maps_(session_->allocate(map_count(*session_, terrain_.shape) * terrain_.shape.bytes())),
      tallies_(session_->allocate(kMaxTilesPerBatch * sizeof(TallyCopies))),
      repeats_(tiles_per_launch()) {}

ClumpDevice::TileFindings ClumpDevice::search(std::uint32_t first_tile, std::uint32_t tiles,
                                              std::uint32_t min_size) {
  const TileRun batch{first_tile, tiles, min_size};
  TileFindings found = search_shifted({&batch, 1}, 0);
  // A sample is of consecutive tiles, so that one launch draws them all.
  repeats_.pick(tiles, [&](std::uint64_t pick) {
    const auto place = static_cast<std::uint32_t>(pick);
    const auto run = std::span(found).subspan(place, std::min(tiles_per_launch(), tiles - place));
    return Sample{{first_tile + place, static_cast<std::uint32_t>(run.size()), min_size},
                  {run.begin(), run.end()}};
  });
  return found;
}

// Whether a queue fills depends on the groups, so a tile may be finished only one of the two times.
void ClumpDevice::check_repeats() {
  const auto agree = [](const auto& a, const auto& b) { return !a || !b || a == b; };
  repeats_.check(kMaxTilesPerBatch / tiles_per_launch(), [&](std::span<const Sample> samples) {
    std::vector<TileRun> runs;
    TileFindings before;
    for (const Sample& sample : samples) {
      runs.push_back(sample.run);
      before.insert(before.end(), sample.findings.begin(), sample.findings.end());
    }
    return std::ranges::equal(before, search_shifted(runs, kGroupSize / 2), agree);
  });
}

ClumpDevice::TileFindings ClumpDevice::search_shifted(std::span<const TileRun> runs,
                                                      cl_uint shift) {
  const MapShape& shape = terrain_.shape;
  ++launch_;
  session_->clear(tallies_);
  std::uint32_t tiles = 0;
  for (const TileRun& run : runs) {
    for (std::uint32_t done = 0; done < run.count; done += tiles_per_launch()) {
      const std::uint32_t count = std::min(tiles_per_launch(), run.count - done);
      terrain_.draw(maps_, run.first + done, count);
      session_->run(kernel_, {count * groups_per_tile(shape), kGroupSize, count * shape.bytes()},
                    maps_, witness_size(run.min_size), run.min_size, tallies_, tiles, shift,
                    launch_);
      tiles += count;
    }
  }
  terrain_.check_drawing();
  return read_findings(runs, tiles);
}

ClumpDevice::TileFindings ClumpDevice::read_findings(std::span<const TileRun> runs,
                                                     std::uint32_t tiles) const {
  const auto tallies = session_->read<TallyCopies>(tallies_, tiles);
  const cl_uint seal = sum_of_seals(groups_per_tile(terrain_.shape), launch_);
  TileFindings found;
  std::optional<Clump> best;
  for (const TileRun& run : runs) {
    for (Tile tile{run.first, terrain_.shape.tile_side}; tile.index < run.first + run.count;
         ++tile.index) {
      const auto& [tally, copy] = tallies[found.size()];
      if (tally != copy || tally.seal != seal) {
        throw FailedCheck(Fault::kSeal, "the sums of a tile were incomplete or damaged");
      }
      best = better_of(best, best_witness(tally, tile));
      found.push_back(findings_in(tally, tile));
    }
  }
  if (best && !exists(terrain_.layer, *best)) {
    throw FailedCheck(Fault::kRepeat, "the device found a clump that is not there");
  }
  return found;
}

}  // namespace residuum::clump
