#include "core/collatz/sweep/tiles.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "core/collatz/sweep/pruning.hpp"

namespace residuum::sweep {

// The higher a prefix, the more of its starts survive and the longer their paths.
double units_per_extension(int prefix_height) {
  const double bits = static_cast<double>(prefix_height) / kBit;
  return (1 + bits * bits) / 16'384;
}

Tiles::Tiles(const Shard& shard, Cursor cursor) : shard_(shard), cursor_(cursor) {
  span_ = shard_.span(cursor.slice, cursor.family);
  if (cursor.slice > shard.slices_covered() || cursor.family > shard.prefix_bits() ||
      cursor.positions_done > span_.end - span_.first) {
    throw std::out_of_range("it lies outside the shard");
  }
  skip_finished_spans();
}

void Tiles::write(FieldWriter& state) const {
  state.put("slice", cursor_.slice);
  state.put("family", cursor_.family);
  state.put("positions_done", cursor_.positions_done);
}

void Tiles::read(Fields& state) {
  *this = Tiles(shard_, {state.require<std::uint32_t>("slice"), state.require<unsigned>("family"),
                         state.require<std::uint64_t>("positions_done")});
}

double Tiles::fraction_done() const {
  double done = 0;
  double all = 0;
  for (unsigned family = 0; family <= shard_.prefix_bits(); ++family) {
    const double extension_units = units_per_extension(height_after(shard_.prefix_bits(), family));
    if (family == cursor_.family)
      done = all + static_cast<double>(cursor_.positions_done) * extension_units;
    const Span span = shard_.span(cursor_.slice, family);
    all += static_cast<double>(span.end - span.first) * extension_units;
  }
  return (cursor_.slice + (done > 0 ? done / all : 0)) / shard_.slices_covered();
}

std::vector<Tile> Tiles::take(std::uint64_t units, unsigned pieces) {
  auto units_left = static_cast<double>(units);
  const double max_units = std::max(units_left / pieces, 1.0);
  const double min_units = units_left / kMaxPerBatch;
  std::vector<Tile> tiles;
  // One prefix of a family often serves many slices.
  std::vector<std::pair<std::optional<std::uint64_t>, ResidueClass>> latest(shard_.prefix_bits() +
                                                                            1);
  while (units_left > 0 && tiles.size() < kMaxPerBatch && !is_done()) {
    const Uint128 position = span_.first + cursor_.positions_done;
    const auto rank = static_cast<std::uint64_t>(position / kExtensions);
    auto& [known_rank, prefix] = latest.at(cursor_.family);
    if (std::exchange(known_rank, rank) != rank)
      prefix = shard_.prefixes().at(cursor_.family, rank);
    const auto first = static_cast<std::uint32_t>(position % kExtensions);
    const auto available =
        static_cast<double>(std::min<Uint128>(span_.end - position, kExtensions - first));
    const double extension_units = units_per_extension(prefix.height());
    const auto extensions = static_cast<std::uint32_t>(
        std::min(std::ceil(std::min(units_left, max_units) / extension_units), available));
    tiles.push_back({prefix, first, extensions, cursor_.slice});
    units_left -= std::max(extensions * extension_units, min_units);
    cursor_.positions_done += extensions;
    skip_finished_spans();
  }
  return tiles;
}

void Tiles::skip_finished_spans() {
  while (!is_done() && span_.first + cursor_.positions_done == span_.end) {
    const bool ends_slice = cursor_.family == shard_.prefix_bits();
    cursor_ = ends_slice ? Cursor{cursor_.slice + 1} : Cursor{cursor_.slice, cursor_.family + 1};
    span_ = shard_.span(cursor_.slice, cursor_.family);
  }
}

void follow_plainly(const Tile& tile, Tally& tally) {
  for (std::uint32_t extension = tile.first_extension;
       extension < tile.first_extension + tile.extensions; ++extension) {
    if (!survives_stretch(tile.prefix.height(), extension)) continue;
    const ResidueClass leaf = tile.prefix.with_extension(extension);
    for (std::uint32_t top = 0; top < kTops; ++top) {
      const Uint128 start = leaf.start(top);
      const auto image = static_cast<std::uint32_t>(leaf.image + top * leaf.factor);
      if (start >= tally.shard().min_followed() &&
          !Thresholds().skips(static_cast<unsigned>(start % 9)) &&
          survives_stretch(leaf.height(), image)) {
        tally.follow(tile.slice, start);
      }
    }
  }
}

}  // namespace residuum::sweep
