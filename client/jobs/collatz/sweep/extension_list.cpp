#include "client/jobs/collatz/sweep/extension_list.hpp"

#include <numeric>

#include "client/jobs/collatz/late_strides.hpp"

namespace residuum::sweep {

ExtensionList::ExtensionList(const Bars& bars, unsigned prefix_bits) : kept_(prefix_bits + 1) {
  const collatz::LateStrides strides(prefix_bits);
  const auto each_entry = [&](std::uint32_t first, std::uint32_t count, const auto& visit) {
    for (std::uint32_t extension = first; extension < first + count; ++extension) {
      // No bar is as low as minus one tripling, so this divides no negative number.
      const auto family =
          static_cast<unsigned>(bars[extension] - height_after(prefix_bits, 0) + kTripling) /
          kTripling;
      if (family > prefix_bits) continue;
      const collatz::Stride half = strides.stride_from(extension);
      visit(half.odd_steps + strides.stride_from(half.after(extension)).odd_steps,
            extension << 8 | family);
    }
  };
  each_entry(0, kExtensions,
             [&](unsigned odd_steps, std::uint32_t entry) { ++kept_[entry % 256][odd_steps]; });
  for (unsigned family = 1; family <= prefix_bits; ++family)
    std::ranges::transform(kept_[family], kept_[family - 1], kept_[family].begin(), std::plus());

  ByOddSteps next{};
  std::exclusive_scan(kept_.back().begin(), kept_.back().end(), next.begin(), 0U);
  entries_.resize(next.back() + kept_.back().back());
  borders_.reserve(kExtensions / kBlockSize + 1);
  borders_.push_back(next);
  for (std::uint32_t first = 0; first < kExtensions; first += kBlockSize) {
    each_entry(first, kBlockSize, [&](unsigned odd_steps, std::uint32_t entry) {
      entries_[next[odd_steps]++] = entry;
    });
    borders_.push_back(next);
  }
}

std::vector<ExtensionList::Run> ExtensionList::runs_of(const Tile& tile) const {
  const ByOddSteps& firsts = borders_[tile.first_extension / kBlockSize];
  const ByOddSteps& ends =
      borders_[(tile.first_extension + tile.extensions + kBlockSize - 1) / kBlockSize];
  const ByOddSteps& kept = kept_[tile.prefix.odd_steps];
  std::vector<Run> runs;
  runs.reserve(kept.size());
  for (unsigned odd_steps = 0; odd_steps <= kExtensionBits; ++odd_steps) {
    if (kept[odd_steps] == 0 || firsts[odd_steps] == ends[odd_steps]) continue;
    runs.push_back({tile.prefix.odd_steps + odd_steps, firsts[odd_steps],
                    ends[odd_steps] - firsts[odd_steps],
                    static_cast<double>(kept[odd_steps]) / kept_.back()[odd_steps]});
  }
  return runs;
}

}  // namespace residuum::sweep
