// Sweeps tiles on the CPU, with the kernel's vectors and masks.
#pragma once

#include <span>

#include "client/jobs/collatz/early_strides.hpp"
#include "client/jobs/collatz/late_strides.hpp"
#include "client/jobs/collatz/sweep/tables.hpp"
#include "client/runtime/cpu_search_device.hpp"
#include "core/collatz/sweep/tiles.hpp"

namespace residuum::sweep {

class SweepCpu final : public CpuSearchDevice {
 public:
  SweepCpu(ThreadPool& pool, const Shard& shard);

  // Once, before the other.
  Steps upload_tables() override;
  void follow(std::span<const Tile> tiles, Tally& tally);

 private:
  struct Leaf {
    Uint128 image;
    std::uint32_t start_bits;  // Those between the prefix and the top.
    unsigned odd_steps;
    const std::uint32_t* vector;
    std::uint32_t look_ahead;  // Its first bit there.
  };

  void follow_tile(const Tile& tile, Tally& tally) const;
  Leaf grow_leaf(const ResidueClass& prefix, std::uint32_t extension) const;
  void follow_leaves(const Tile& tile, std::span<const Leaf> leaves, collatz::PathQueue& queue,
                     Tally& tally) const;
  // Returns how many there are. The row is that of the masks.
  std::size_t find_live_tops(const Leaf& leaf, std::size_t row, std::uint8_t* tops) const;

  Shard shard_;
  collatz::EarlyStrides early_;
  collatz::LateStrides late_;
  VectorClasses classes_;
  std::vector<Uint128> powers_;
  std::vector<std::uint32_t> inverse_powers_;
  std::uint32_t first_word_;
  std::vector<std::uint32_t> masks_;
  Bars bars_;
  std::vector<std::vector<std::uint32_t>> vectors_;
};

}  // namespace residuum::sweep
