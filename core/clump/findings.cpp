#include "core/clump/findings.hpp"

#include <algorithm>
#include <tuple>

#include "core/clump/range.hpp"

namespace residuum::clump {

std::optional<Clump> better_of(const std::optional<Clump>& a, const std::optional<Clump>& b) {
  if (!a || !b) return a ? a : b;
  if (a->size != b->size) return a->size > b->size ? a : b;
  return std::tie(a->tile, a->anchor) < std::tie(b->tile, b->anchor) ? a : b;
}

void Sums::add(const Sums& other) {
  count += other.count;
  blocks += other.blocks;
  largest = std::max(largest, other.largest);
  digest += other.digest;
}

void Findings::add(const Findings& other) {
  sums.add(other.sums);
  best = better_of(best, other.best);
}

void Findings::add_clump(const Clump& clump, Block corner, std::uint32_t min_size) {
  if (clump.size >= witness_size(min_size))
    sums.digest += digest_of(clump.size, {clump.anchor.x - corner.x, clump.anchor.z - corner.z});
  if (clump.size >= min_size) add({{1, clump.size, clump.size}, clump});
}

std::uint32_t digest_of(std::uint32_t size, Block offset) {
  constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;
  const std::uint32_t mixed =
      (size << 26 | static_cast<std::uint32_t>(offset.x << 13 | offset.z)) * kGoldenRatio;
  return (mixed ^ mixed >> 16) * kGoldenRatio;
}

}  // namespace residuum::clump
