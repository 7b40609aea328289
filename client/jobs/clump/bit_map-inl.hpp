// Drawing and sifting, for one instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace residuum::clump::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<std::uint32_t> kTag32;
inline constexpr hn::ScalableTag<std::int32_t> kSignedTag;
inline constexpr hn::ScalableTag<std::uint64_t> kTag64;
using Seeds = hn::Vec<decltype(kTag32)>;
using Windows = hn::Vec<decltype(kTag64)>;

// A number of 48 bits, cut so that no product needs more than a lane of 32.
struct Parts {
  std::uint32_t lowest_16;
  std::uint32_t lowest_32;
  std::uint32_t upper_32;
};

inline Parts parts_of(std::uint64_t number) {
  return {static_cast<std::uint16_t>(number), static_cast<std::uint32_t>(number),
          static_cast<std::uint32_t>(number >> 16)};
}

HWY_INLINE Seeds splat(std::uint32_t value) {
  return hn::Set(kTag32, value);
}

// All ones where the jump from a seed gives bedrock. With r the state's upper 32 bits, that is
// where r | 1 leaves 4 modulo 5. Multiplying by the inverse of 5 sends just the numbers 5q + 4 to
// q.
HWY_INLINE auto bedrock_after(Seeds lowest, Seeds upper, const Parts& factor, const Parts& addend) {
  constexpr std::uint32_t kFifth = 0xCCCC'CCCD;
  constexpr std::uint32_t kSign = 1U << 31;
  const Seeds carried =
      hn::ShiftRight<16>(lowest * splat(factor.lowest_16) + splat(addend.lowest_16));
  const Seeds state = upper * splat(factor.lowest_32) + lowest * splat(factor.upper_32) +
                      (carried + splat(addend.upper_32));
  const Seeds quotient = hn::Or(state, splat(1)) * splat(kFifth) + splat(kSign - 4 * kFifth);
  return hn::VecFromMask(kSignedTag, hn::BitCast(kSignedTag, quotient) <
                                         hn::BitCast(kSignedTag, splat(kSign + UINT32_MAX / 5)));
}

// Each lane draws a chunk.
inline void draw_lines(BitMap& map) {
  constexpr std::size_t kLanes = hn::MaxLanes(kTag32);
  constexpr hn::Rebind<std::uint16_t, decltype(kSignedTag)> kWordTag;
  const std::size_t chunks =
      hwy::RoundUpTo(static_cast<std::size_t>(map.size.z + 2 * BitMap::kMarginOfLine) / 16, kLanes);
  simd::AlignedVector<std::uint32_t> lowest(chunks);
  simd::AlignedVector<std::uint32_t> upper(chunks);
  for (std::int32_t line = -1; line < map.size.x + BitMap::kLinesAfter; ++line) {
    Block block = {map.corner.x + line, map.corner.z - BitMap::kMarginOfLine};
    std::array<std::array<Parts, 2>, 16> jumps{};
    for (std::int32_t z = 15; auto& parts : jumps) {
      const Jump& jump = jump_to({block.x, z--});
      parts = {parts_of(jump.factor), parts_of(jump.addend)};
    }
    if (line == -1 || block.x % 16 == 0) {
      for (std::size_t chunk = 0; chunk < chunks; ++chunk, block.z += 16) {
        const Parts seed = parts_of(chunk_seed(block));
        lowest[chunk] = seed.lowest_16;
        upper[chunk] = seed.upper_32;
      }
    }
    std::uint16_t* const words = &map.words[map.line_start(line)];
    for (std::size_t chunk = 0; chunk < chunks; chunk += kLanes) {
      const Seeds lowest_bits = hn::Load(kTag32, &lowest[chunk]);
      const Seeds upper_bits = hn::Load(kTag32, &upper[chunk]);
      auto bits = hn::Zero(kSignedTag);
      UNROLLED (z, 16)
        bits = bits + bits - bedrock_after(lowest_bits, upper_bits, jumps[z][0], jumps[z][1]);
      hn::Store(hn::DemoteTo(kWordTag, bits), kWordTag, words + chunk);
    }
  }
}

// One step of Levialdi's shrinking.
HWY_INLINE Windows shrunk(Windows line, Windows next_line) {
  const Windows beside = hn::ShiftRight<1>(line);
  return (line & (next_line | beside)) | (beside & next_line & hn::ShiftRight<1>(next_line));
}

HWY_INLINE Windows corners(Windows line, Windows previous_line) {
  return hn::AndNot(hn::ShiftLeft<1>(line) | previous_line, line);
}

// A window answers for the blocks in its middle, and the rest are context.
inline constexpr std::int32_t kContext = 8;
inline constexpr std::int32_t kOwnBlocks = 64 - 2 * kContext;
inline constexpr std::size_t kWindows = hn::MaxLanes(kTag64);

inline void add_places(const std::uint64_t* windows, Block first, std::int32_t end_z,
                       std::vector<Block>& places) {
  for (std::size_t lane = 0; lane < kWindows; ++lane, first.z += kOwnBlocks) {
    for (std::uint64_t bits = windows[lane]; bits != 0; bits &= bits - 1) {
      const Block place = {first.x, first.z + std::countr_zero(bits)};
      if (place.z < end_z) places.push_back(place);
    }
  }
}

// Goes from the last line to the first, since a line shrinks by those after it. The windows start
// at the line before the band, and each line's are replaced by its possible anchors.
template <std::size_t kShrinks>
void sift_windows(std::uint64_t* windows, std::size_t lines) {
  const Windows own = hn::Set(kTag64, ((std::uint64_t{1} << kOwnBlocks) - 1) << kContext);
  std::array<Windows, kShrinks + 1> next;  // The line after this one, shrunk 0, 1, ... times.
  UNROLLED (i, kShrinks + 1) next[i] = hn::Zero(kTag64);
  while (lines-- > 0) {
    std::array<Windows, kShrinks + 1> line;
    line[0] = hn::Load(kTag64, windows + lines * kWindows);
    UNROLLED (i, kShrinks) line[i + 1] = shrunk(line[i], next[i]);
    // Each shrink may have moved an anchor by one block, towards smaller z.
    Windows origins = corners(next[kShrinks], line[kShrinks]);
    origins = origins | hn::ShiftLeft<1>(origins);
    origins = origins | hn::ShiftLeft<2>(origins);
    origins = origins | hn::ShiftLeft<int{kShrinks} - 3>(origins);
    hn::Store(corners(next[0], line[0]) & next[1] & origins & own, kTag64,
              windows + (lines + 1) * kWindows);
    next = line;
  }
}

inline std::vector<Block> sift_lines(const BitMap& map, std::uint32_t shrinks) {
  const auto sift_all = shrinks == 4   ? sift_windows<4>
                        : shrinks == 5 ? sift_windows<5>
                                       : sift_windows<6>;
  const std::int32_t end_x = map.size.x + kContext;
  const auto lines = static_cast<std::size_t>(end_x) + 1;
  simd::AlignedVector<std::uint64_t> windows((lines + 1) * kWindows);
  std::vector<Block> places;
  for (std::int32_t z = -kContext; z + kContext < map.size.z; z += kOwnBlocks * int{kWindows}) {
    const char* from =
        reinterpret_cast<const char*>(map.words.data()) + (z + BitMap::kMarginOfLine) / 8;
    for (std::size_t line = 0; line < lines; ++line, from += 2 * map.line_words) {
      UNROLLED (lane, kWindows)
        std::memcpy(&windows[line * kWindows + lane], from + lane * kOwnBlocks / 8, 8);
    }
    sift_all(windows.data(), lines);
    const std::uint64_t* anchors = &windows[kWindows];
    for (std::int32_t x = 0; x < map.size.x; ++x, anchors += kWindows) {
      if (!hn::AllTrue(kTag64, hn::Load(kTag64, anchors) == hn::Zero(kTag64)))
        add_places(anchors, {x, z}, map.size.z, places);
    }
  }
  return places;
}

}  // namespace residuum::clump::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
