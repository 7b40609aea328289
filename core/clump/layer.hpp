// The top layer of bedrock in Minecraft 1.12, which is the same in every world.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>

namespace residuum::clump {

// Ordered by x, and then by z.
struct Block {
  std::int32_t x = 0;
  std::int32_t z = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the comparison's 0 for a pointer.
  auto operator<=>(const Block&) const = default;
};

// Says where the bedrock is. Tests bring their own.
using Layer = std::function<bool(Block)>;

bool is_bedrock(Block block);

// Any number of steps of Java's random generator: state -> state * factor + addend, modulo 2^48.
struct Jump {
  std::uint64_t factor = 1;
  std::uint64_t addend = 0;

  constexpr Jump then(const Jump& next) const {
    return {factor * next.factor, addend * next.factor + next.addend};
  }
};

inline constexpr Jump kStep{0x5DEECE66D, 11};
inline constexpr std::uint64_t kChunkXFactor = 341873128712;
inline constexpr std::uint64_t kChunkZFactor = 132897987541;
inline constexpr unsigned kStepsToFirstColumn = 254;
inline constexpr unsigned kStepsPerColumn = 258;

constexpr Jump jump_of(unsigned steps) {
  Jump jump;
  for (unsigned i = 0; i < steps; ++i) jump = jump.then(kStep);
  return jump;
}

// The generator's first state in the block's chunk, and the steps from there to the block's own.
std::uint64_t chunk_seed(Block block);
const Jump& jump_to(Block block);

}  // namespace residuum::clump
