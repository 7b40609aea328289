#include "client/jobs/collatz/range/range_cpu.hpp"

#include <algorithm>

namespace residuum::collatz {
namespace {

// The steps that all starts of a class share. They take a 2^steps + low_bits to a factor + image.
struct SharedSteps {
  std::uint64_t image = 0;
  std::uint64_t factor = 1;
  unsigned odd_steps = 0;
  int highest = 0;

  SharedSteps(std::uint64_t low_bits, unsigned steps) : image(low_bits) {
    for (unsigned step = 1; step <= steps; ++step, image = next_value(image)) {
      factor *= 1 + 2 * (image & 1);
      odd_steps += image & 1;
      highest = std::max(highest, height_after(step, odd_steps));
    }
  }
};

}  // namespace

RangeCpu::RangeCpu(ThreadPool& pool, const Tiling& tiling)
    : CpuSearchDevice(pool),
      tiling_(tiling),
      early_(tiling.range().sieve_bits),
      late_(tiling.range().sieve_bits) {
  const Range& range = tiling.range();
  for (unsigned remainder = 0; remainder < tops_.size(); ++remainder) {
    for (std::uint64_t top = 0; top >> Tiling::window_bits(range) == 0; ++top) {
      if (!range.skips(static_cast<unsigned>((remainder + (top << range.sieve_bits)) % 9)))
        tops_.at(remainder).push_back(static_cast<std::uint8_t>(top));
    }
    watch(tops_.at(remainder));
  }
  watch(early_.table());
  watch(late_.table());
}

void RangeCpu::follow(TileRun tiles, Tally& tally) {
  const Uint128 peak = tally.narrow_peak();
  pool_.tally(tiles.count, Tally(tiling_.range()), tally, [&](std::size_t i, Tally& part) {
    follow_tile(tiles.first + i, std::max(peak, part.narrow_peak()), part);
  });
}

// A path's id is the place of its class in the block, and then 8 bits for its place in the window.
void RangeCpu::follow_tile(std::uint64_t tile, Uint128 peak, Tally& tally) const {
  const Range& range = tiling_.range();
  const unsigned steps = range.sieve_bits;
  const Block& block = tiling_.block_of(tile);
  const std::span classes =
      std::span(tiling_.slices()[block.slice]).subspan(block.first, block.size);
  const std::uint64_t window_size = std::uint64_t{1} << (Tiling::window_bits(range) + steps);
  const std::uint64_t window_offset = tile / tiling_.blocks().size() * window_size;
  const Uint128 first = range.first() + window_offset;
  const auto first_mod_9 = static_cast<unsigned>(first % 9);
  const int ceiling =
      ceiling_for(static_cast<double>(peak), static_cast<double>(first + window_size));
  const unsigned early_strides = early_.count_below(ceiling);
  const auto follow_exactly = [&](std::uint32_t id) {
    const std::uint64_t offset =
        window_offset + (std::uint64_t{id % 256} << steps) + unpack(classes[id / 256]);
    tally.add_path(block.slice, offset, collatz::follow(range.first() + offset));
  };

  PathQueue queue;
  std::vector<SharedSteps> shared;
  shared.reserve(classes.size());
  std::vector<LongPath> long_paths;
  for (std::uint32_t place = 0; place < classes.size(); ++place) {
    const std::uint64_t low_bits = unpack(classes[place]);
    const SharedSteps& taken = shared.emplace_back(low_bits, steps);
    const std::vector<std::uint8_t>& tops = tops_[(first_mod_9 + low_bits) % 9];
    if (taken.highest >= ceiling || first + low_bits < kMinStart) {
      for (const std::uint32_t top : tops) follow_exactly(place * 256 + top);
    } else {
      queue.add(tops, static_cast<std::uint64_t>(first >> steps) * taken.factor + taken.image,
                taken.factor, taken.odd_steps - min_odd_steps(steps), place * 256);
    }
    if (!queue.is_full() && place + 1 < classes.size()) continue;
    const std::size_t queued = queue.size();
    const std::uint64_t odd_steps = early_.take(early_strides, queue);
    tally.add_low_paths(block.slice, queued - queue.size(), odd_steps);
    for (std::size_t i = 0; i < queue.size(); ++i) {
      const std::uint32_t id = queue.id_at(i);
      const SharedSteps& its = shared[id / 256];
      long_paths.push_back({((first >> steps) + id % 256) * its.factor + its.image,
                            height_after(steps, its.odd_steps), id});
    }
    queue.clear();
  }

  late_.follow(long_paths, early_strides * kEarlyStrideSteps, ceiling);
  for (const LongPath& path : long_paths) {
    path.strides == 0 ? follow_exactly(path.id)
                      : tally.add_low_paths(block.slice, 1, late_.odd_steps_of(path));
  }
}

}  // namespace residuum::collatz
