// The Collatz kernel and the CPU's fast code against the plain reference, and that against known
// answers.
#include <gmock/gmock.h>

#include <random>

#include "client/jobs/collatz/early_strides.hpp"
#include "client/jobs/collatz/range/live_classes.hpp"
#include "client/jobs/collatz/range/range_device.hpp"
#include "core/base/checksum.hpp"
#include "core/base/integer.hpp"
#include "core/collatz/path.hpp"
#include "core/platform/files.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/jobs.hpp"

namespace residuum::collatz {
namespace {

Json range(std::uint64_t task_id, unsigned task_size, unsigned sieve_bits, unsigned mod_sieve) {
  return {{"kind", "collatz"},
          {"task_id", task_id},
          {"task_size", task_size},
          {"sieve_bits", sieve_bits},
          {"mod_sieve", mod_sieve}};
}

Json outcome_of(const Json& work, const JobSettings& settings) {
  const auto job = make_job(unit_of(work), settings);
  run_to_end(*job);
  return outcome_json(*job);
}

mpz_class integer(const Json& text) {
  return mpz_class(text.get<std::string>());
}

TEST(Collatz, AgreesWithKnownAnswers) {
  const std::vector<std::pair<Json, Json>> cases = {
      {range(0, 16, 16, 1), {"1720", "33045", "60975", "296639576"}},
      {range(5, 12, 8, 9), {"141", "1702", "415", "25071632"}},
      {range(140737488355328, 24, 16, 3),
       {"293537", "5748900", "5832095", "45885899853689685588787365224"}},
      {range(4611686018427387903, 26, 20, 9),
       {"790908", "17014532", "67108863", "969773729787523602876821942164080815560160"}},
      {range(118075374227, 24, 16, 9),
       {"244621", "4795690", "7636415", "32012333661096566765082938647132369010"}},
      {range(105253229746024, 24, 16, 9),
       {"244621", "4794950", "2651375", "394170168671074358667552016954030019514164"}},
  };
  for (const auto& [work, expected] : cases) {
    Json outcome = outcome_of(work, plainly());
    EXPECT_EQ(
        Json({outcome["tested"], outcome["checksum"], outcome["peak_offset"], outcome["peak"]}),
        expected);
    EXPECT_EQ(outcome_of(work, on_device()), outcome) << work;
    with_each_instruction_set(
        [&, &unit = work] { EXPECT_EQ(outcome_of(unit, on_host()), outcome) << unit; });
  }
}

TEST(Collatz, KernelAgreesWithTheReferenceAtEveryHeight) {
  std::mt19937_64 random(1);
  for (unsigned bits = 1; bits <= 64; bits += 3) {
    const Json work = range(random() >> (64 - bits), 25, 16, 9);
    EXPECT_EQ(outcome_of(work, on_device()), outcome_of(work, plainly())) << work;
  }
}

TEST(Collatz, KernelAgreesWithTheReferenceJustBelow2To96) {
  Json work = range(UINT64_MAX, 32, 26, 9);
  work["slice"] = 4095;
  EXPECT_EQ(outcome_of(work, on_device()), outcome_of(work, plainly()));
}

// A short range keeps its peak too low for the early strides, so these begin with a high one.
TEST(Collatz, KernelAgreesWithTheReferenceUnderAHighPeak) {
  for (const Range& whole :
       {Range{0, 24, 9, 1}, Range{1ULL << 47, 24, 21, 3}, Range{UINT64_MAX, 32, 24, 9, 7}}) {
    std::vector<std::vector<PackedClass>> slices;
    const ScratchFolder folder;
    find_live_classes(whole, Cache(folder.path()), slices).run_to_end();
    const Tiling tiling(whole, std::move(slices));
    RangeDevice device(on_device().session, tiling);
    device.upload_tables().run_to_end();
    Tally found(whole);
    found.add_path(0, 0, {.fell = true, .wide_peak = power_of_two(whole.task_id == 0 ? 50 : 140)});
    Tally expected = found;
    const TileRun tiles{0, std::min<std::uint64_t>(tiling.tile_count(), 16)};
    device.follow(tiles, found);
    tiling.follow_plainly(tiles, expected);
    EXPECT_TRUE(found == expected) << whole.sieve_bits;
  }
}

TEST(Collatz, TheHostAgreesWithTheReferenceAtEveryHeightAndSieve) {
  std::mt19937_64 random(2);
  std::vector<Json> ranges = {range(0, 12, 8, 1), range(0, 24, 10, 3),
                              range(UINT64_MAX, 32, 26, 9)};
  ranges.back()["slice"] = 4095;
  for (unsigned bits = 1; bits <= 64; bits += 7)
    ranges.push_back(range(random() >> (64 - bits), 25, 15 + bits % 9, bits % 2 == 0 ? 9 : 3));
  for (unsigned threads = 0; const Json& work : ranges) {
    const Json expected = outcome_of(work, plainly());
    with_each_instruction_set(
        [&] { EXPECT_EQ(outcome_of(work, on_host(1 + ++threads % 3)), expected) << work; });
  }
}

// A short range keeps its peak too low for most of them.
TEST(Collatz, EarlyStridesCountWhatThePlainPathsDo) {
  std::mt19937_64 random(3);
  for (const unsigned steps : {8U, 21U, 34U}) {
    const EarlyStrides early(steps);
    const unsigned strides = early.count_below(INT16_MAX);
    ASSERT_EQ(strides, kMaxEarlyStrides);
    with_each_instruction_set([&] {
      PathQueue queue;
      std::uint64_t odd_steps = 0;
      std::vector<std::uint32_t> expected;
      for (std::uint32_t id = 0; !queue.is_full() || id % 8 != 3;) {
        const Uint128 start = Uint128{random()} << 8 | 255;
        const Path before = follow(start, steps);
        if (before.fell) continue;
        Uint128 value = start;
        for (unsigned step = 0; step < steps; ++step) value = next_value(value);
        queue.add(std::array<std::uint8_t, 1>{}, static_cast<std::uint64_t>(value), 0,
                  before.odd_steps - min_odd_steps(steps), id);
        const Path path = follow(start, steps + strides * kEarlyStrideSteps);
        path.fell ? void(odd_steps += path.odd_steps) : expected.push_back(id);
        ++id;
      }
      EXPECT_EQ(early.take(strides, queue), odd_steps);
      ASSERT_EQ(queue.size(), expected.size());
      for (std::size_t i = 0; i < queue.size(); ++i) EXPECT_EQ(queue.id_at(i), expected[i]);
    });
  }
}

TEST(Collatz, ThreadsChangeNoField) {
  JobSettings threaded = plainly();
  threaded.threads = 5;
  for (const Json& work : {range(0, 26, 16, 1), range(105253229746024, 24, 16, 9)}) {
    EXPECT_EQ(outcome_of(work, threaded), outcome_of(work, plainly()));
  }
}

TEST(Collatz, AdjacentRangesAddUp) {
  const Json whole = outcome_of(range(1234567, 25, 16, 9), on_device());
  const Json low = outcome_of(range(2469134, 24, 16, 9), on_device());
  const Json high = outcome_of(range(2469135, 24, 16, 9), on_device());
  for (const char* field : {"tested", "checksum"}) {
    EXPECT_EQ(integer(whole[field]), integer(low[field]) + integer(high[field]));
  }
}

TEST(Collatz, EachSliceAloneGivesItsEntryInTheWhole) {
  Json work = range(987654321, 25, 16, 9);
  const Json whole = outcome_of(work, plainly());
  ASSERT_EQ(whole["slices"].size(), 4);
  mpz_class tested;
  mpz_class checksum;
  mpz_class peak;
  for (std::size_t slice = 0; slice < 4; ++slice) {
    work["slice"] = slice;
    const Json part = outcome_of(work, on_device());
    EXPECT_EQ(part["slices"], Json::array({whole["slices"][slice]}));
    tested += integer(part["tested"]);
    checksum += integer(part["checksum"]);
    peak = std::max(peak, integer(part["peak"]));
  }
  EXPECT_EQ(tested, integer(whole["tested"]));
  EXPECT_EQ(checksum, integer(whole["checksum"]));
  EXPECT_EQ(peak, integer(whole["peak"]));
}

TEST(Collatz, ADamagedSieveIsComputedAgain) {
  const ScratchFolder cache;
  const JobSettings settings{nullptr, cache.path()};
  const Json work = range(1, 20, 20, 1);
  EXPECT_EQ(outcome_of(work, settings)["checksum"], "475282");
  const auto file = std::filesystem::directory_iterator(cache.path())->path();
  const Bytes sound = platform::read_file(file);
  Bytes flipped = sound;
  flipped[100] ^= 3;  // Swaps two classes, or else changes their number.
  for (const Bytes& damaged : {flipped, Bytes{}, with_checksum(Bytes(100, 0x55))}) {
    platform::write_durably(file, damaged);
    EXPECT_EQ(outcome_of(work, settings)["checksum"], "475282");
    EXPECT_EQ(platform::read_file(file), sound);
  }
}

}  // namespace
}  // namespace residuum::collatz
