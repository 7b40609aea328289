// Shards and slices partition the starts that the rules leave.
#include <gmock/gmock.h>

#include <random>

#include "core/collatz/sweep/pruning.hpp"
#include "core/collatz/sweep/tiles.hpp"
#include "tests/support/json.hpp"

namespace residuum::sweep {
namespace {

Tally swept(const Shard& shard) {
  Tally tally(shard);
  for (Tiles tiles(shard); !tiles.is_done();) {
    for (const Tile& tile : tiles.take(3, 2)) follow_plainly(tile, tally);
  }
  return tally;
}

TEST(Prefixes, EachResidueThatSurvivesHasOneRank) {
  constexpr unsigned kBits = 16;
  const Prefixes& prefixes = Prefixes::of_length(kBits);
  std::set<Uint128> ranked;
  for (unsigned family = 0; family <= kBits; ++family) {
    for (std::uint64_t rank = 0; rank < prefixes.count(family); ++rank) {
      const ResidueClass prefix = prefixes.at(family, rank);
      const Place place = prefixes.place_of(prefix.low_bits).value();
      EXPECT_EQ(std::tuple(place.family, place.position),
                std::tuple(family, Uint128{rank} * kExtensions + prefix.image % kExtensions));
      EXPECT_TRUE(ranked.insert(prefix.low_bits).second);
    }
  }
  for (Uint128 residue = 0; residue < 1 << kBits; ++residue) {
    const auto skip = why_skipped(residue + (1 << 30), kMinBoundBits + kBits, {.remainders = 0});
    EXPECT_EQ(ranked.contains(residue), !skip || skip->step > kBits);
  }
}

TEST(Shards, SpansCoverEachFamilyWithoutGapOrOverlap) {
  for (const auto& [bits, count] : {std::pair(32U, 256U), {36, 7}, {41, 1000}, {80, 3}}) {
    Shard shard{bits, 0, count};
    for (unsigned family = 0; family <= shard.prefix_bits(); ++family) {
      Uint128 reached = 0;
      for (shard.index = 0; shard.index < count; ++shard.index) {
        for (std::uint32_t slice = 0; slice < shard.slice_count(); ++slice) {
          const Span span = shard.span(slice, family);
          ASSERT_TRUE(span.first == reached);
          reached = span.end;
        }
      }
      EXPECT_TRUE(reached == Uint128{shard.prefixes().count(family)} * kExtensions);
    }
  }
}

// At 2^32 there is one prefix, so a shard is a range of the low 24 bits.
TEST(Shards, TilesFollowExactlyTheStartsThatThePruningLeaves) {
  const Shard shard{32, 0, 256, 46};
  Tally expected(shard);
  for (std::uint64_t i = 0; i < 1 << 24; ++i) {
    const std::uint64_t start = (i >> 16 << 24) + i % (1 << 16);
    if (!why_skipped(start, 32)) expected.follow(0, start);
  }
  EXPECT_GT(expected.reports().size(), 0);
  EXPECT_EQ(json_of(swept(shard)), json_of(expected));
}

TEST(Shards, FromBitsLeavesOutTheStartsBelowAndNoOthers) {
  for (const unsigned from_bits : {20U, 24U, 30U}) {
    const Shard shard{32, 0, 256, 46, std::nullopt, from_bits};
    Tally expected(shard);
    for (std::uint64_t i = 0; i < 1 << 24; ++i) {
      const std::uint64_t start = (i >> 16 << 24) + i % (1 << 16);
      if (why_skipped(start, 32)) continue;
      const bool is_covered = start >> from_bits != 0;
      ASSERT_EQ(shard.slice_following(start).has_value(), is_covered);
      if (is_covered) expected.follow(0, start);
    }
    EXPECT_EQ(json_of(swept(shard)), json_of(expected));
  }
}

TEST(Shards, EachFollowedStartIsFoundByItsOwnShardAlone) {
  std::mt19937_64 random(2);
  for (const unsigned bits : {33U, 47U, 64U, 80U}) {
    Uint128 start = 0;
    while (why_skipped(start, bits)) start = (Uint128{random()} << 64 | random()) >> (128 - bits);
    int owners = 0;
    for (Shard shard{bits, 0, 11}; shard.index < shard.count; ++shard.index) {
      const auto slice = shard.slice_following(start);
      if (!slice) continue;
      ++owners;
      const auto [family, position] = shard.prefixes().place_of(start).value();
      const Span span = shard.span(*slice, family);
      EXPECT_TRUE(span.first <= position && position < span.end);
      const ResidueClass leaf =
          shard.prefixes()
              .at(family, static_cast<std::uint64_t>(position / kExtensions))
              .with_extension(static_cast<std::uint32_t>(position % kExtensions));
      EXPECT_TRUE(leaf.start(static_cast<std::uint32_t>(start >> leaf.steps)) == start);
    }
    EXPECT_EQ(owners, 1);
  }
}

TEST(Shards, AreOfLikeSize) {
  std::mt19937_64 random(3);
  constexpr std::uint64_t kCount = 1ULL << 32;
  std::vector<std::uint64_t> tested = {swept({62, 0, kCount, 118}).counts().tested,
                                       swept({62, kCount - 1, kCount, 118}).counts().tested};
  while (tested.size() < 8)
    tested.push_back(swept({62, random() % kCount, kCount, 118}).counts().tested);
  EXPECT_LT(std::ranges::max(tested), 2 * std::ranges::min(tested));
}

TEST(Tiles, RefuseACursorOutsideTheShard) {
  const Shard shard{40, 0, 1};
  for (const Cursor& cursor : {Cursor{4097}, Cursor{0, 9}, Cursor{0, 8, 1ULL << 40}}) {
    EXPECT_THROW(Tiles(shard, cursor), std::out_of_range);
  }
}

}  // namespace
}  // namespace residuum::sweep
