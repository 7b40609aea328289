#include "client/jobs/collatz/sweep/sweep_cpu.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace residuum::sweep {
namespace {

using collatz::LongPath;

constexpr std::size_t kLeavesAtOnce = 64;

static_assert(collatz::kLateStrideSteps == kStrideSteps);
static_assert(collatz::kMaxEarlyStrides * collatz::kEarlyStrideSteps <=
              kEarlyStrides * kStrideSteps);

// For each byte, the places of its set bits, a byte each.
constexpr auto kSetBits = [] {
  std::array<std::uint64_t, 256> places{};
  for (unsigned byte = 0; byte < places.size(); ++byte) {
    for (unsigned bit = 8; bit-- > 0;) {
      if ((byte >> bit & 1) != 0) places[byte] = places[byte] << 8 | bit;
    }
  }
  return places;
}();

constexpr auto kBitCounts = [] {
  std::array<std::uint8_t, 256> counts{};
  for (unsigned byte = 0; byte < counts.size(); ++byte)
    counts[byte] = static_cast<std::uint8_t>(std::popcount(byte));
  return counts;
}();

}  // namespace

SweepCpu::SweepCpu(ThreadPool& pool, const Shard& shard)
    : CpuSearchDevice(pool),
      shard_(shard),
      early_(shard.leaf_bits()),
      late_(shard.leaf_bits()),
      classes_(vector_classes(shard.leaf_bits())),
      first_word_(first_word(shard)),
      masks_(start_masks(shard)),
      vectors_(classes_.count) {
  for (unsigned odd_steps = 0; odd_steps <= shard.leaf_bits(); ++odd_steps) {
    powers_.push_back(odd_steps == 0 ? 1 : 3 * powers_.back());
    inverse_powers_.push_back(inverse_power_of_three(odd_steps));
  }
}

Steps SweepCpu::upload_tables() {
  bars_ = find_bars();
  for (unsigned first = 0; first < classes_.count; first += pool_.size()) {
    co_await kPause;
    pool_.run(std::min(pool_.size(), classes_.count - first),
              [&](std::size_t i, unsigned /*thread*/) {
                vectors_[first + i] = look_ahead_vector(
                    bars_, shard_.leaf_bits(), classes_.least + first + static_cast<unsigned>(i));
              });
  }
  for (const auto& vector : vectors_) watch(vector);
  watch(bars_);
  watch(masks_);
  watch(powers_);
  watch(inverse_powers_);
  watch(early_.table());
  watch(late_.table());
}

void SweepCpu::follow(std::span<const Tile> tiles, Tally& tally) {
  pool_.tally(tiles.size(), Tally(shard_), tally,
              [&](std::size_t i, Tally& part) { follow_tile(tiles[i], part); });
}

// Leaves are grown ahead, which gives memory time to bring their look-aheads.
void SweepCpu::follow_tile(const Tile& tile, Tally& tally) const {
  collatz::PathQueue queue;
  const int height = tile.prefix.height();
  const std::uint32_t end = tile.first_extension + tile.extensions;
  std::array<std::uint32_t, kLeavesAtOnce> extensions{};
  std::array<Leaf, kLeavesAtOnce> leaves{};
  for (std::uint32_t extension = tile.first_extension; extension < end;) {
    std::size_t count = 0;
    for (; extension < end && count < kLeavesAtOnce; ++extension) {
      extensions[count] = extension;
      count += height > bars_[extension] ? 1U : 0U;
    }
    for (std::size_t i = 0; i < count; ++i) leaves[i] = grow_leaf(tile.prefix, extensions[i]);
    follow_leaves(tile, std::span(leaves).first(count), queue, tally);
  }
}

SweepCpu::Leaf SweepCpu::grow_leaf(const ResidueClass& prefix, std::uint32_t extension) const {
  const std::uint32_t start_bits = (extension - static_cast<std::uint32_t>(prefix.image)) *
                                   inverse_powers_[prefix.odd_steps] % kExtensions;
  Uint128 image = prefix.image + start_bits * prefix.factor;
  unsigned odd_steps = prefix.odd_steps;
  for (unsigned steps = 0; steps < kExtensionBits; steps += kStrideSteps) {
    const collatz::Stride stride = late_.stride_from(image);
    image = stride.after(image);
    odd_steps += stride.odd_steps;
  }
  const std::uint32_t* vector =
      vectors_[std::min(odd_steps - classes_.least, classes_.count - 1)].data();
  const std::uint32_t look_ahead =
      static_cast<std::uint32_t>(image) * inverse_powers_[odd_steps] % kExtensions;
  __builtin_prefetch(vector + look_ahead / 32);
  __builtin_prefetch(vector + look_ahead / 32 + kWordsPerLeaf);
  return {image, start_bits, odd_steps, vector, look_ahead};
}

// A path's id is the place of its leaf, and then its top bits.
void SweepCpu::follow_leaves(const Tile& tile, std::span<const Leaf> leaves,
                             collatz::PathQueue& queue, Tally& tally) const {
  const ResidueClass& prefix = tile.prefix;
  const unsigned steps = shard_.leaf_bits();
  const auto prefix_mod_9 = static_cast<std::uint32_t>(prefix.low_bits % 9);
  const auto spacing_mod_9 = static_cast<std::uint32_t>((std::uint64_t{1} << prefix.steps) % 9);
  const std::uint32_t small = small_leaves(shard_, prefix);
  const unsigned early_strides = early_.count_below(shard_.height_of_rise(shard_.report_bits));
  std::vector<LongPath> long_paths;
  long_paths.reserve(leaves.size() * 32);
  std::array<std::uint8_t, kTops + 8> tops{};
  for (std::uint32_t place = 0; place < leaves.size(); ++place) {
    const Leaf& leaf = leaves[place];
    const std::size_t row =
        (prefix_mod_9 + leaf.start_bits * spacing_mod_9) % 9 + (leaf.start_bits < small ? 9 : 0);
    queue.add(std::span(tops).first(find_live_tops(leaf, row, tops.data())),
              static_cast<std::uint64_t>(leaf.image),
              static_cast<std::uint64_t>(powers_[leaf.odd_steps]),
              leaf.odd_steps - collatz::min_odd_steps(steps), place * kTops);
    if (!queue.is_full() && place + 1 < leaves.size()) continue;
    const std::size_t queued = queue.size();
    early_.take(early_strides, queue);
    tally.add_low_paths(tile.slice, queued - queue.size(), 0);
    for (std::size_t i = 0; i < queue.size(); ++i) {
      const std::uint32_t id = queue.id_at(i);
      const Leaf& its = leaves[id / kTops];
      long_paths.push_back({its.image + id % kTops * powers_[its.odd_steps],
                            height_after(steps, its.odd_steps), id});
    }
    queue.clear();
  }

  late_.follow(long_paths, early_strides * collatz::kEarlyStrideSteps,
               shard_.height_of_rise(std::min(shard_.report_bits, 128U)));
  std::uint64_t fallen = 0;
  std::uint64_t late_strides = 0;
  for (const LongPath& path : long_paths) {
    late_strides += std::max<unsigned>(path.strides, kEarlyStrides) - kEarlyStrides;
    if (path.strides != 0) {
      ++fallen;
    } else {
      const std::uint32_t bits =
          path.id % kTops << kExtensionBits | leaves[path.id / kTops].start_bits;
      tally.follow(tile.slice, prefix.start(bits));
    }
  }
  tally.add_low_paths(tile.slice, fallen, late_strides);
}

// A byte at a time, without a branch.
std::size_t SweepCpu::find_live_tops(const Leaf& leaf, std::size_t row, std::uint8_t* tops) const {
  constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101;
  std::size_t count = 0;
  std::uint64_t first_top = kEachByte * 32 * first_word_;
  for (std::uint32_t word = first_word_; word < kWordsPerLeaf; ++word) {
    const std::uint32_t first = leaf.look_ahead / 32 + word;
    const std::uint64_t both = std::uint64_t{leaf.vector[first + 1]} << 32 | leaf.vector[first];
    std::uint64_t live = both >> leaf.look_ahead % 32 & masks_[std::size_t{word} * kMaskRows + row];
    for (int byte = 0; byte < 4; ++byte, live >>= 8, first_top += 8 * kEachByte) {
      const std::uint64_t found = kSetBits[live % 256] + first_top;
      std::memcpy(tops + count, &found, sizeof found);
      count += kBitCounts[live % 256];
    }
  }
  return count;
}

}  // namespace residuum::sweep
