#include "client/jobs/clump/bit_map.hpp"

#include <array>
#include <bit>

#include "client/simd/targets.hpp"
#include "core/clump/range.hpp"

#define HWY_TARGET_INCLUDE "client/jobs/clump/bit_map-inl.hpp"
#include <hwy/foreach_target.h>
#include HWY_TARGET_INCLUDE

namespace residuum::clump {

HWY_EXPORT(draw_lines);
HWY_EXPORT(sift_lines);

// The widest vectors draw 16 words at a time, and sift past the end of the last line.
void BitMap::move_to(Block new_corner, Block new_size) {
  corner = new_corner;
  size = new_size;
  line_words = hwy::RoundUpTo(static_cast<std::size_t>(size.z + 2 * kMarginOfLine) / 16, 16);
  words.resize(line_start(size.x + kLinesAfter) + 64);
}

void draw_bedrock(BitMap& map) {
  HWY_DYNAMIC_DISPATCH(draw_lines)(map);
}

std::vector<Block> sift(const BitMap& map, std::uint32_t min_size) {
  return HWY_DYNAMIC_DISPATCH(sift_lines)(map, shrinks_for(min_size));
}

}  // namespace residuum::clump
