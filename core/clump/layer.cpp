#include "core/clump/layer.hpp"

#include <array>

namespace residuum::clump {
namespace {

constexpr auto kJumpsToColumns = [] {
  constexpr Jump kToNext = jump_of(kStepsPerColumn);
  std::array<Jump, 256> jumps{jump_of(kStepsToFirstColumn)};
  for (std::size_t i = 1; i < jumps.size(); ++i) jumps[i] = jumps[i - 1].then(kToNext);
  return jumps;
}();

}  // namespace

std::uint64_t chunk_seed(Block block) {
  return (static_cast<std::uint64_t>(block.x >> 4) * kChunkXFactor +
          static_cast<std::uint64_t>(block.z >> 4) * kChunkZFactor) ^
         kStep.factor;
}

const Jump& jump_to(Block block) {
  return kJumpsToColumns[static_cast<unsigned>((block.z & 15) * 16 + (block.x & 15))];
}

bool is_bedrock(Block block) {
  const Jump& jump = jump_to(block);
  const std::uint64_t state = chunk_seed(block) * jump.factor + jump.addend;
  return static_cast<std::uint32_t>(state << 16 >> 33) % 5 == 4;
}

}  // namespace residuum::clump
