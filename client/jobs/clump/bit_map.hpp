// A band of a tile as one bit for each block, drawn and sifted on the CPU's vector units.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "client/simd/aligned_vector.hpp"
#include "core/clump/layer.hpp"

namespace residuum::clump {

// A line is the blocks of one x. Places count from the band's corner, so the margins' are negative
// or past its size.
struct BitMap {
  static constexpr std::int32_t kMarginOfLine = 32;
  static constexpr std::int32_t kLinesAfter = 16;  // There is one line before.

  Block corner;
  Block size;
  std::size_t line_words = 0;
  simd::AlignedVector<std::uint16_t> words;

  // Keeps the memory, and none of its content.
  void move_to(Block new_corner, Block new_size);
  std::size_t line_start(std::int32_t x) const {
    return (static_cast<std::size_t>(x) + 1) * line_words;
  }

  // At least 57 blocks of a line, from this one on.
  std::uint64_t window_at(Block place) const {
    const auto bit = static_cast<unsigned>(place.z + kMarginOfLine);
    std::uint64_t window = 0;
    std::memcpy(&window, reinterpret_cast<const char*>(&words[line_start(place.x)]) + bit / 8, 8);
    return window >> bit % 8;
  }
};

void draw_bedrock(BitMap& map);

// The places that could anchor a clump of that size or more. docs/clump.md proves that none is
// lost.
std::vector<Block> sift(const BitMap& map, std::uint32_t min_size);

}  // namespace residuum::clump
