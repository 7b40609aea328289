#include "core/clump/outcome.hpp"

#include <fmt/format.h>

#include "core/base/integer.hpp"
#include "core/clump/drawing.hpp"
#include "core/clump/search.hpp"
#include "core/work/search_outcome.hpp"

namespace residuum::clump {
namespace {

bool is_possible(const Sums& sums, const Range& range) {
  const std::uint64_t min_size = range.min_size;
  if (sums.blocks / kTileSide / kTileSide >= range.tiles_per_slice()) return false;
  if (sums.count == 0) return sums.blocks == 0 && sums.largest == 0;
  return sums.blocks >= sums.largest + (sums.count - 1) * min_size &&
         sums.blocks <= std::uint64_t{sums.count} * sums.largest && sums.largest >= min_size;
}

void check_best(const Range& range, const Clump& best) {
  if (!range.covers(best.tile)) {
    refuse_field("best", fmt::format("lies in tile {}, which is not of this work", best.tile));
  }
  if (!exists(is_bedrock, best)) {
    refuse_field("best", fmt::format("is wrong: ({}, {}) is not the anchor of {} blocks",
                                     best.anchor.x, best.anchor.z, best.size));
  }
}

std::string described(const Clump& clump) {
  return fmt::format("{} blocks at ({}, {})", clump.size, clump.anchor.x, clump.anchor.z);
}

class ClumpOutcome final : public SearchOutcome<ClumpWork, Tally> {
 public:
  using SearchOutcome::SearchOutcome;

  void check() const override {
    const Range& range = work_.range();
    std::uint32_t leader = 0;
    for (std::uint32_t place = 0; place < range.slices_covered(); ++place) {
      if (!is_possible(tally_.slice(place), range)) {
        refuse_field("slices", fmt::format("has sums at {} that no clumps could give", place));
      }
      if (tally_.slice(place).largest > tally_.slice(leader).largest) leader = place;
    }
    const std::optional<Clump>& best = tally_.best();
    if (best) check_best(range, *best);
    const std::uint32_t largest = tally_.slice(leader).largest;
    if (best ? best->size != largest || range.place_of(best->tile) != leader : largest != 0) {
      refuse_field("best", "is not the first of the largest clumps that the slices tell of");
    }
  }

  std::string summary() const override {
    const std::optional<Clump>& best = tally_.best();
    const std::uint32_t min_size = work_.range().min_size;
    if (!best) return fmt::format("{}: no clump has {} blocks or more", work_.title(), min_size);
    return fmt::format(
        "{}: the largest has {}\n  clumps    {} of {} blocks or more\n  blocks    {} in those\n"
        "  see it    residuum clump --at {} {}",
        work_.title(), described(*best), with_commas(tally_.count()), min_size,
        with_commas(tally_.blocks()), best->anchor.x, best->anchor.z);
  }

  std::optional<Finding> finding() const override {
    // Found by 0xTiger's bedrock-clump, at (21783512, -800011).
    constexpr std::uint32_t kLargestPublished = 64;
    const std::optional<Clump>& best = tally_.best();
    if (!best || best->size <= kLargestPublished) return std::nullopt;
    return Finding{"A record clump of bedrock has " + described(*best), best->size};
  }

  Totals totals() const override {
    return {{"count", tally_.count()}, {"blocks", tally_.blocks()}};
  }

  std::optional<Exhibit> exhibit() const override {
    const std::optional<Clump>& best = tally_.best();
    if (!best) return std::nullopt;
    return Exhibit{best->size, described(*best), picture_at(best->anchor)};
  }

 private:
  bool holds_slice(const ClumpWork& part, const Tally& found) const override {
    const std::optional<Clump>& best = tally_.best();
    if (best && part.range().covers(best->tile) && best != found.best()) return false;
    return tally_.slice(part.range().only_slice.value()) == found.slice(0);
  }
};

}  // namespace

OutcomePtr outcome_of(ClumpWork work, Tally tally) {
  return std::make_shared<ClumpOutcome>(std::move(work), std::move(tally));
}

}  // namespace residuum::clump
