// Whole work units of real bedrock.
#include <gmock/gmock.h>

#include <random>

#include "core/clump/tiles.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/jobs.hpp"
#include "tests/support/scripted_frontend.hpp"

namespace residuum::clump {
namespace {

Json work(std::uint32_t start, std::uint32_t end, std::uint32_t min_size = 24) {
  return {{"kind", "clump"}, {"start", start}, {"end", end}, {"min_size", min_size}};
}

// Tile, least size, count, blocks, and the best. Computed apart from this program. The record of 64
// blocks is one more than the kernel settles.
TEST(Clump, GivesTheKnownAnswers) {
  const JobSettings device = on_device();
  for (const Json& row : Json::parse(R"([
      [0, 24, "13", "332", {"size": 29, "x": 5642, "z": 7144}],
      [5, 24, "19", "482", {"size": 30, "x": -6670, "z": 2341}],
      [6567, 24, "15", "405", {"size": 42, "x": 336477, "z": -274407}],
      [28273049, 24, "15", "418", {"size": 64, "x": 21783512, "z": -800011}],
      [53999999, 24, "11", "283", {"size": 29, "x": -30091890, "z": -26379508}],
      [0, 12, "5665", "75871", {"size": 29, "x": 5642, "z": 7144}],
      [1, 16, "687", "12073", {"size": 33, "x": 14858, "z": 1335}],
      [0, 40, "0", "0", null]])")) {
    const std::uint32_t tile = row[0];
    const Json outcome = checked_outcome(work(tile, tile + 1, row[1]), device);
    EXPECT_EQ(Json({tile, row[1], outcome["count"], outcome["blocks"], outcome["best"]}), row);
    EXPECT_EQ(checked_outcome(work(tile, tile + 1, row[1]), on_host(2)), outcome);
  }
}

TEST(Clump, KernelsAgreeWithTheReferenceInEveryQuadrant) {
  std::mt19937 random(4);
  const auto far = [&](int sign) { return sign * static_cast<int>(1 + random() % 30'000'000); };
  const JobSettings device = on_device();
  JobSettings frontend = plainly();
  frontend.threads = 2;
  for (const auto& [x, z, min_size] :
       {std::tuple{1, 1, 12U}, {-1, 1, 16U}, {-1, -1, 22U}, {1, -1, 27U}}) {
    const std::uint32_t tile = tile_holding({far(x), far(z)}).index;
    const Json unit = work(tile, tile + 1, min_size);
    const Json expected = checked_outcome(unit, frontend);
    EXPECT_EQ(checked_outcome(unit, device), expected) << unit;
    with_each_instruction_set(
        [&] { EXPECT_EQ(checked_outcome(unit, on_host(3)), expected) << unit; });
  }
}

TEST(Clump, AdjacentRangesAndSlicesAddUp) {
  const JobSettings device = on_device();
  const Json whole = checked_outcome(work(0, 10), device);
  const Json first = checked_outcome(work(0, 3), device);
  const Json second = checked_outcome(work(3, 10), device);
  for (const char* sum : {"count", "blocks"}) {
    EXPECT_EQ(integer(whole[sum]), integer(first[sum]) + integer(second[sum]));
  }
  // Tiles 1, 4 and 9 each have a clump of 33.
  EXPECT_EQ(whole["best"], Json({{"size", 33}, {"x", 14858}, {"z", 1335}}));
  EXPECT_EQ(second["best"], Json({{"size", 33}, {"x", -3853}, {"z", 15923}}));
  Json slice = work(0, 10);
  slice["slice"] = 4;
  EXPECT_TRUE(
      slice_agrees(unit_of(work(0, 10)), whole, unit_of(slice), checked_outcome(slice, device)));
}

TEST(Clump, ResumesOnAnotherDeviceAndCountsNoHalfTileTwice) {
  const WorkUnit unit = unit_of(work(20, 24));
  ScriptedFrontend frontend;
  frontend.stop_at(0.25);
  ASSERT_EQ(run_work(unit, on_device(), frontend), Ending::kStopped);
  int pauses = 0;
  frontend.script = [&] { return ++pauses < 30 ? Order::kRun : Order::kStopNow; };
  ASSERT_EQ(run_work(unit, plainly(), frontend), Ending::kStopped);
  frontend.never_stop();
  frontend.progress.clear();
  ASSERT_EQ(run_work(unit, on_device(), frontend), Ending::kFinished);
  EXPECT_EQ(frontend.progress.front(), 0.25);
  EXPECT_EQ(json_of(*frontend.result.value().outcome), checked_outcome(work(20, 24), on_device()));
}

}  // namespace
}  // namespace residuum::clump
