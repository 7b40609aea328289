// The sweep's kernel and the CPU's fast code against the plain reference.
#include <gmock/gmock.h>

#include "client/jobs/collatz/sweep/sweep_cpu.hpp"
#include "client/jobs/collatz/sweep/sweep_device.hpp"
#include "core/collatz/path.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/jobs.hpp"
#include "tests/support/path_records.hpp"

namespace residuum::sweep {
namespace {

Json work(unsigned bound_bits, std::uint64_t shard, std::uint64_t shards) {
  return {
      {"kind", "collatz-sweep"}, {"bound_bits", bound_bits}, {"shard", shard}, {"shards", shards}};
}

TEST(Sweep, KernelAgreesWithTheReferenceOnTheSmallStarts) {
  Json unit = work(32, 0, 4);
  unit["report_bits"] = 46;
  const Json outcome = checked_outcome(unit, on_device());
  EXPECT_GT(outcome["reports"].size(), 100);
  EXPECT_EQ(outcome, checked_outcome(unit, plainly()));
}

TEST(Sweep, NothingIsLostWhenTheListOfDeferredStartsOverflows) {
  const Shard shard{32, 0, 1, 46};
  SweepDevice device(on_device().session, shard);
  device.upload_tables().run_to_end();
  const std::vector<Tile> tiles = {{ResidueClass{}, 0, 999'999, 0},
                                   {ResidueClass{}, 999'999, 5, 1}};
  Tally found(shard);
  Tally expected(shard);
  device.follow(tiles, found);
  for (const Tile& tile : tiles) follow_plainly(tile, expected);
  EXPECT_TRUE(found == expected);
}

TEST(Sweep, KernelAgreesWithTheReferenceAtLargerBounds) {
  Json last_slice = work(80, UINT32_MAX, 1ULL << 32);
  last_slice["slice"] = 4095;
  for (const Json& unit : {work(45, 1234, 12345), last_slice}) {
    EXPECT_EQ(checked_outcome(unit, on_device()), checked_outcome(unit, plainly())) << unit;
  }
}

// They leave out some of the least start of each leaf, all of it, part of a word, and whole words.
TEST(Sweep, FromBitsLeavesOutTheSameStartsEverywhere) {
  Json unit = work(36, 0, 2048);
  unit["report_bits"] = 54;
  std::uint64_t tested = integer(checked_outcome(unit, plainly())["tested"]);
  for (const unsigned from_bits : {27U, 28U, 31U, 35U}) {
    unit["from_bits"] = from_bits;
    const Json expected = checked_outcome(unit, plainly());
    EXPECT_LT(integer(expected["tested"]), tested);
    tested = integer(expected["tested"]);
    EXPECT_EQ(checked_outcome(unit, on_device()), expected) << from_bits;
    EXPECT_EQ(checked_outcome(unit, on_host()), expected) << from_bits;
  }
}

TEST(Sweep, FromBitsAndTheStartsBelowItReportWhatTheWholeDoes) {
  const auto reports_of = [](Json unit) {
    unit["report_bits"] = 54;
    return checked_outcome(unit, on_host(2))["reports"];
  };
  Json upper = work(33, 0, 1);
  upper["from_bits"] = 32;
  const Json whole = reports_of(work(33, 0, 1));
  Json both = Json::array();
  // The rules prune a little differently at each bound, so the lower part is cut from the whole.
  std::ranges::copy_if(whole, std::back_inserter(both),
                       [](const Json& report) { return integer(report["n"]) >> 32 == 0; });
  const Json found = reports_of(upper);
  EXPECT_GT(found.size(), 100);
  both.insert(both.end(), found.begin(), found.end());
  EXPECT_EQ(both, whole);
}

template <typename Device>
void expect_published_records(Device& device, const Shard& shard) {
  int past_128_bits = 0;
  for (const char* record : kPathRecords) {
    const Uint128 start = to_uint128(mpz_class(record));
    const collatz::Path path = collatz::follow(start);
    if (!path.reaches(shard.report_bits)) continue;
    past_128_bits += path.reaches(128) ? 1 : 0;
    const auto [family, position] = shard.prefixes().place_of(start).value();
    const Tile tile{shard.prefixes().at(family, static_cast<std::uint64_t>(position / kExtensions)),
                    static_cast<std::uint32_t>(position % kExtensions) / 256 * 256, 256, 0};
    Tally found(shard);
    Tally expected(shard);
    device.follow({&tile, 1}, found);
    follow_plainly(tile, expected);
    EXPECT_EQ(found.reports().at(mpz_class(record)), path.peak());
    EXPECT_TRUE(found == expected) << record;
  }
  EXPECT_EQ(past_128_bits, 7);
}

TEST(Sweep, KernelReportsThePublishedRecordsAlsoPast2To128) {
  const Shard shard{71, 0, 1, 124};
  SweepDevice device(on_device().session, shard);
  device.upload_tables().run_to_end();
  expect_published_records(device, shard);
}

TEST(Sweep, TheHostReportsThemToo) {
  const Shard shard{71, 0, 1, 124};
  ThreadPool pool(2);
  SweepCpu cpu(pool, shard);
  cpu.upload_tables().run_to_end();
  with_each_instruction_set([&] { expect_published_records(cpu, shard); });
}

TEST(Sweep, TheHostAgreesWithTheReference) {
  Json small_starts = work(32, 0, 16);
  small_starts["report_bits"] = 46;
  Json last_slice = work(80, UINT32_MAX, 1ULL << 32);
  last_slice["slice"] = 4095;
  for (unsigned threads = 0; const Json& unit : {small_starts, work(45, 1234, 12345), last_slice})
    EXPECT_EQ(checked_outcome(unit, on_host(++threads)), checked_outcome(unit, plainly())) << unit;
}

TEST(Sweep, TheHostNoticesAChangedTable) {
  struct Watcher : CpuSearchDevice {
    Watcher(ThreadPool& pool, const Bars& table) : CpuSearchDevice(pool) { watch(table); }
  };
  ThreadPool pool(1);
  Bars table(1000);
  const Watcher watcher(pool, table);
  watcher.check_tables().run_to_end();
  table.back() ^= 0x100;
  EXPECT_THROW(watcher.check_tables().run_to_end(), FailedCheck);
}

TEST(Sweep, SumsDoNotDependOnTheShardsOrTheThreads) {
  JobSettings threaded = plainly();
  threaded.threads = 3;
  const Json whole = checked_outcome(work(50, 5, 1 << 19), plainly());
  std::uint64_t tested = 0;
  std::uint64_t checksum = 0;
  for (std::uint64_t shard = 15; shard < 18; ++shard) {
    const Json part = checked_outcome(work(50, shard, 3 << 19), threaded);
    tested += integer(part["tested"]);
    checksum += integer(part["checksum"]);
  }
  EXPECT_EQ(tested, integer(whole["tested"]));
  EXPECT_EQ(checksum, integer(whole["checksum"]));
}

TEST(Sweep, ASliceBearsOutTheTruthAndNoOmission) {
  Json fields = work(36, 3, 64);
  fields["report_bits"] = 54;
  const WorkUnit unit = unit_of(fields);
  const Json whole = checked_outcome(fields, plainly());
  Json short_of_one = whole;
  short_of_one["reports"].erase(0);
  int objections = 0;
  for (std::uint32_t slice = 0; slice < unit.work().slice_count(); ++slice) {
    fields["slice"] = slice;
    const Json part = checked_outcome(fields, plainly());
    EXPECT_TRUE(slice_agrees(unit, whole, unit_of(fields), part));
    objections += slice_agrees(unit, short_of_one, unit_of(fields), part) ? 0 : 1;
  }
  EXPECT_EQ(objections, 1);
}

TEST(Sweep, FollowsFewEnoughStartsAt2To36) {
  EXPECT_LT(integer(checked_outcome(work(36, 0, 1), on_device())["tested"]), 0.0015 * 0x1p36);
}

TEST(Sweep, TheKnownLongPathComesBackWhereThePathsHaveMostAndLeastRoom) {
  for (const Shard& shard : {Shard{32, 0, 1, 1024}, Shard{80, 0, 1, 138, std::nullopt, 79}}) {
    SweepDevice device(on_device().session, shard);
    device.upload_tables().run_to_end();
    Tally found(shard);
    EXPECT_NO_THROW(device.follow({}, found)) << shard.bound_bits;
  }
}

// Small enough for Oclgrind. The higher prefix fills the queues, and has paths deferred.
TEST(Sweep, RunsEveryStage) {
  const Shard shard{48, 0, 1, 78};
  SweepDevice device(on_device().session, shard);
  device.upload_tables().run_to_end();
  const std::vector<Tile> tiles = {{shard.prefixes().at(11, 5), 4096, 700, 0},
                                   {shard.prefixes().at(16, 0), kExtensions - 40, 40, 1}};
  Tally found(shard);
  Tally expected(shard);
  device.follow(tiles, found);
  for (const Tile& tile : tiles) follow_plainly(tile, expected);
  EXPECT_TRUE(found == expected);
}

}  // namespace
}  // namespace residuum::sweep
