// The kernels and the CPU's fast code against the plain reference, on made-up patterns and on small
// tiles.
#include "client/jobs/clump/batches.hpp"

#include <gmock/gmock.h>

#include <random>

#include "client/jobs/clump/clump_cpu.hpp"
#include "client/runtime/checks.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/jobs.hpp"
#include "tests/support/made_up_layers.hpp"

namespace residuum::clump {
namespace {

constexpr MapShape kSmallMaps{kSmallSide};

std::vector<cl_ushort> maps_of(const MapShape& shape, const Layer& layer, std::uint32_t first_tile,
                               std::uint32_t tiles) {
  std::vector<cl_ushort> words(tiles * shape.bytes() / 2);
  const auto side = static_cast<std::int32_t>(shape.side());
  std::size_t bit = 0;
  for (std::uint32_t tile = first_tile; tile < first_tile + tiles; ++tile) {
    const Block corner = Tile{tile, shape.tile_side}.corner();
    for (std::int32_t i = 0; i < side * side; ++i, ++bit) {
      if (layer(
              {corner.x - MapShape::kMargin + i / side, corner.z - MapShape::kMargin + i % side})) {
        words[bit / 16] |= static_cast<cl_ushort>(1U << bit % 16);
      }
    }
  }
  return words;
}

void draw_plainly(const Layer& layer, BitMap& map) {
  std::ranges::fill(map.words, 0);
  for (std::int32_t x = -1; x < map.size.x + BitMap::kLinesAfter; ++x) {
    std::size_t bit = 16 * map.line_start(x);
    for (std::int32_t z = -BitMap::kMarginOfLine; z < map.size.z + BitMap::kMarginOfLine;
         ++z, ++bit) {
      if (layer({map.corner.x + x, map.corner.z + z}))
        map.words[bit / 16] |= static_cast<std::uint16_t>(1U << bit % 16);
    }
  }
}

Json found_by_host(const Layer& layer, const Batch& batch, ThreadPool& pool) {
  ClumpCpu cpu(pool, layer, [&](BitMap& map) { draw_plainly(layer, map); });
  Tally tally({0, batch.tiles, batch.min_size});
  for (std::uint32_t tile = 0;
       const Findings& found : cpu.search(batch.first, batch.tiles, batch.min_size))
    tally.add(tile++, found);
  return json_of(tally);
}

class ClumpKernels : public testing::Test {
 protected:
  Terrain made_up(const Layer& layer, MapShape shape = kSmallMaps) const {
    return {shape, layer,
            [=, this](const opencl::Buffer& maps, std::uint32_t first, std::uint32_t tiles) {
              session_->write<cl_ushort>(maps, maps_of(shape, layer, first, tiles));
            }};
  }

  // Of the nine tiles around the origin. The kernel must leave just so many to the CPU.
  Json search(const Terrain& terrain, std::uint32_t min_size, std::ptrdiff_t unsettled) const {
    const Range range{0, 9, min_size};
    const Batch batch{{0, terrain.shape.tile_side}, 9, min_size};
    ClumpDevice device(session_, terrain, min_size);
    EXPECT_EQ(std::ranges::count(device.search(0, 9, min_size), std::optional<Findings>{}),
              unsettled);
    Tally found(range);
    Tally expected(range);
    search_on_device(device, batch, found).run_to_end();
    ThreadPool pool(3);
    search_plainly(terrain.layer, batch, pool, expected).run_to_end();
    with_each_instruction_set(
        [&] { EXPECT_EQ(found_by_host(terrain.layer, batch, pool), json_of(expected)); });
    EXPECT_EQ(json_of(found), json_of(expected));
    return json_of(found);
  }

  void expect_one_clump(const Blocks& blocks, std::ptrdiff_t unsettled) const {
    const Json outcome = search(made_up(layer_of(blocks)), 24, unsettled);
    EXPECT_EQ(outcome["count"], "1");
    EXPECT_EQ(outcome["best"],
              Json({{"size", blocks.size()}, {"x", blocks.begin()->x}, {"z", blocks.begin()->z}}));
  }

  std::shared_ptr<opencl::Session> session_ = on_device().session;
};

TEST_F(ClumpKernels, DrawEveryBlockAllAlongTheSpiral) {
  const Terrain terrain = bedrock_terrain(session_, {64});
  const opencl::Buffer maps = session_->allocate(3 * terrain.shape.bytes());
  // Round the ends of rings, where a float's square root is closest to going wrong.
  for (const std::uint32_t ring : {0U, 1U, 2U, 2047U, 2048U, 2897U, 3673U}) {
    for (const std::uint32_t quarter : {0U, 1U, 2U, 3U}) {
      const std::uint32_t first =
          std::max(4 * ring * (ring + 1) + 2 * quarter * (ring + 1), 1U) - 1;
      terrain.draw(maps, first, 3);
      ASSERT_EQ(session_->read<cl_ushort>(maps, maps.bytes() / 2),
                maps_of(terrain.shape, is_bedrock, first, 3))
          << first;
    }
  }
}

TEST_F(ClumpKernels, MeasureAClumpOnTheCornerOfFourTilesOnce) {
  expect_one_clump(box({-3, -2}, {2, 3}), 0);
  expect_one_clump(box({kSmallSide - 1, kSmallSide - 1}, {kSmallSide + 5, kSmallSide + 7}), 0);
}

TEST_F(ClumpKernels, FollowTheLongestLinesIntoTheMargin) {
  constexpr std::int32_t kLast = kSmallSide - 1;
  expect_one_clump(box({kLast, 0}, {kLast + 62, 0}), 0);
  expect_one_clump(box({kLast, kLast}, {kLast, kLast + 62}), 0);
  Blocks hook = box({1, -61}, {1, 0});
  hook.insert({0, 0});
  expect_one_clump(hook, 0);
}

TEST_F(ClumpKernels, LeaveLongerSnakesAndRingsToTheCpu) {
  expect_one_clump(box({5, 5}, {68, 5}), 1);
  expect_one_clump(snake({-200, -100}, 3, 500), 1);
  expect_one_clump(ring({-10, -10}, {kSmallSide + 10, kSmallSide + 10}), 1);
}

TEST_F(ClumpKernels, TellARingFromWhatItEncloses) {
  Blocks blocks = ring({-4, -4}, {6, 6});
  blocks.merge(box({-2, -2}, {4, 4}));
  const Json outcome = search(made_up(layer_of(blocks)), 24, 0);
  EXPECT_EQ(outcome["count"], "2");
  EXPECT_EQ(outcome["blocks"], "89");
}

TEST_F(ClumpKernels, LeaveATileToTheCpuWhenTheQueueIsFull) {
  const Layer dashes = [](Block block) {
    return block.x >= 0 && block.x < kSmallSide && block.z >= 0 && block.z < 250 &&
           block.x % 2 == 0 && block.z % 25 != 24;
  };
  EXPECT_EQ(search(made_up(dashes), 24, 1)["count"], "1280");
}

// Random growth within a triangle gives the most compact clumps, which shrink away soonest. Those
// along its long edge move their anchors the farthest.
Blocks grown(std::mt19937& random, std::size_t size, std::int32_t spread) {
  const bool is_flipped = random() % 2 == 0;
  Blocks blocks = {{0, spread}};
  while (blocks.size() < size) {
    Block next = *std::next(blocks.begin(), static_cast<std::ptrdiff_t>(random() % blocks.size()));
    (random() % 2 == 0 ? next.x : next.z) += random() % 2 == 0 ? 1 : -1;
    const bool is_in_square = std::min(next.x, next.z) >= 0 && std::max(next.x, next.z) <= spread;
    if (is_in_square && (is_flipped ? next.x + next.z >= spread : next.x + next.z <= spread)) {
      blocks.insert(next);
    }
  }
  return blocks;
}

TEST_F(ClumpKernels, LoseNoClumpOfTheLeastSizeWhereverItLies) {
  std::mt19937 random(3);
  for (const auto& [size, spread] :
       {std::pair{12U, 4}, {15U, 4}, {16U, 5}, {21U, 5}, {22U, 6}, {24U, 7}}) {
    Blocks blocks;
    // 13 shares no factor with the size of a window, a band or a tile.
    for (const Block place : box({-19, -19}, {38, 38})) {
      for (const Block block : grown(random, size, spread)) {
        blocks.insert({13 * place.x + block.x, 13 * place.z + block.z});
      }
    }
    EXPECT_EQ(search(made_up(layer_of(blocks)), size, 0)["count"], "3364") << size;
  }
}

TEST_F(ClumpKernels, AWrongMapIsNoticed) {
  Terrain terrain = made_up(layer_of(box({0, 0}, {4, 4})));
  terrain.layer = layer_of(box({0, 0}, {4, 5}));
  EXPECT_THROW(ClumpDevice(session_, terrain, 24).search(0, 1, 24), FailedCheck);
  EXPECT_THROW(ClumpDevice(session_, terrain, 50).search(0, 1, 50), FailedCheck);
}

// One tile in a hundred is picked, and a clump has moved on each.
TEST_F(ClumpKernels, ARepeatNoticesMapsThatWereWrongAtFirst) {
  constexpr MapShape kTiny{64};
  std::int32_t shift = 0;
  const Layer squares = [&](Block block) {
    return ((block.x - shift) & 63) < 5 && (block.z & 63) < 5;
  };
  ClumpDevice device(session_, made_up(squares, kTiny), 24);
  const auto search_until_sampled = [&] {
    for (int tries = 0; tries < 100'000 && !device.has_batch_of_repeats(); ++tries)
      device.search(0, 2, 24);
    ASSERT_TRUE(device.has_batch_of_repeats());
  };
  search_until_sampled();
  device.check_repeats();
  search_until_sampled();
  shift = 1;
  EXPECT_THROW(device.check_repeats(), FailedCheck);
}

// Small enough for Oclgrind.
TEST_F(ClumpKernels, RunOnRealBedrock) {
  EXPECT_NE(search(bedrock_terrain(session_, {128}), 12, 0)["count"], "0");
}

}  // namespace
}  // namespace residuum::clump
