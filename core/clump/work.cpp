#include "core/clump/work.hpp"

#include <fmt/format.h>

#include "core/clump/outcome.hpp"
#include "core/clump/tally.hpp"
#include "core/clump/tiles.hpp"

namespace residuum::clump {
namespace {

Range take_range(Fields& fields) {
  Range range;
  const auto narrow = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
  range.start = narrow(fields.require_integer("start", {0, kWorldTiles - 1}));
  range.end = narrow(fields.require_integer("end", {range.start + 1, kWorldTiles}));
  range.min_size = narrow(
      fields.take_integer("min_size", {kSmallestMinSize, UINT32_MAX}).value_or(kDefaultMinSize));
  return range;
}

}  // namespace

ClumpWork::ClumpWork(Fields& fields) : SearchWork(take_range(fields), fields) {}

void ClumpWork::write_whole(FieldWriter& out) const {
  out.put("start", range_.start);
  out.put("end", range_.end);
  out.put("min_size", range_.min_size);
}

std::string ClumpWork::whole_title() const {
  return range_.end - range_.start == 1
             ? fmt::format("Clump search of tile {}", range_.start)
             : fmt::format("Clump search of tiles {} to {}", range_.start, range_.end - 1);
}

Extent ClumpWork::extent() const {
  return {static_cast<double>(range_.stop() - range_.first()), "tiles"};
}

std::string ClumpWork::whole_slug() const {
  return fmt::format("{}-{}", range_.start, range_.end);
}

// docs/performance.md says where these come from.
Cost ClumpWork::cost() const {
  const double tiles = extent().amount;
  return {.gpu_seconds = tiles / 20'000,
          .cpu_seconds = tiles * 0.022,
          .plain_seconds = tiles * 1.7,
          .memory_bytes = 6e8,
          .disk_bytes = 1e8};
}

OutcomePtr ClumpWork::read_outcome(Fields fields) const {
  Tally tally(range_);
  tally.read(fields);
  return outcome_of(*this, std::move(tally));
}

}  // namespace residuum::clump
