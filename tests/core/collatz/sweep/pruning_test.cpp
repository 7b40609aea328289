// Every claim of the pruning, judged by arithmetic that shares nothing with it.
#include "core/collatz/sweep/pruning.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <map>
#include <random>

#include "tests/support/path_records.hpp"

namespace residuum::sweep {
namespace {

Uint128 collatz_step(Uint128 n) {
  return n % 2 == 0 ? n / 2 : (3 * n + 1) / 2;
}

Uint128 after(unsigned steps, Uint128 n) {
  for (unsigned i = 0; i < steps; ++i) n = collatz_step(n);
  return n;
}

// The steps that the rule says lead from the smaller number to the start's value.
unsigned steps_to_meet(Uint128 start, const Skip& skip) {
  if (skip.rule == Rule::kDescent) return 0;
  if (skip.rule == Rule::kPredecessor) return 1;
  if (skip.rule == Rule::kRemainder) return start % 3 == 2 ? 1 : 3;
  unsigned ones = 0;
  while ((skip.smaller >> ones) % 2 == 1) ++ones;
  return ones + 2;
}

bool is_true(Uint128 start, const Skip& skip) {
  if (skip.rule == Rule::kSmall) return start < 99'781;
  return skip.smaller >= 1 && skip.smaller < start &&
         after(steps_to_meet(start, skip), skip.smaller) == after(skip.step, start);
}

struct Audit {
  std::map<Rule, std::uint64_t> claims;
  std::map<Rule, std::uint64_t> false_claims;
  std::uint64_t followed = 0;

  void examine(Uint128 start, unsigned bound_bits, const Thresholds& thresholds = {}) {
    const auto skip = why_skipped(start, bound_bits, thresholds);
    if (!skip) {
      ++followed;
      return;
    }
    ++claims[skip->rule];
    if (!is_true(start, *skip)) ++false_claims[skip->rule];
  }
};

Audit audit_up_to(std::uint64_t end, const Thresholds& thresholds) {
  Audit audit;
  for (std::uint64_t start = 0; start < end; ++start) audit.examine(start, 32, thresholds);
  return audit;
}

// RESIDUUM_AUDIT_BITS=32 makes this the whole of the smallest sweep.
TEST(Pruning, EveryClaimIsTrueFromZeroUp) {
  const char* bits = std::getenv("RESIDUUM_AUDIT_BITS");
  const Audit audit = audit_up_to(std::uint64_t{1} << (bits != nullptr ? std::stoi(bits) : 22), {});
  EXPECT_THAT(audit.false_claims, testing::IsEmpty());
  EXPECT_EQ(audit.claims.size(), 5);
  RecordProperty("followed", std::to_string(audit.followed));
}

TEST(Pruning, EveryClaimIsTrueOfRandomStartsAtEveryBound) {
  std::mt19937_64 random(1);
  Audit audit;
  for (unsigned bits = 32; bits <= 80; ++bits) {
    for (int i = 0; i < 40'000; ++i) {
      audit.examine(((Uint128{random()} << 64 | random()) >> (128 - bits)) | 3, bits);
    }
  }
  EXPECT_THAT(audit.false_claims, testing::IsEmpty());
  EXPECT_GT(audit.followed, 0);
}

// By a tenth of a bit, or by one remainder.
TEST(Pruning, AnyLooserRuleMakesAFalseClaim) {
  const Thresholds sound;
  std::vector<std::pair<Rule, Thresholds>> loosened = {
      {Rule::kDescent, {.descent = sound.descent + 31}},
      {Rule::kPredecessor, {.predecessor = sound.predecessor + 31}},
      {Rule::kNeighbour, {.neighbour = sound.neighbour + 31}}};
  for (const unsigned remainder : {0U, 1U, 3U, 6U, 7U}) {
    loosened.push_back({Rule::kRemainder, {.remainders = sound.remainders | 1U << remainder}});
  }
  for (const auto& [rule, thresholds] : loosened) {
    EXPECT_THAT(audit_up_to(400'000, thresholds).false_claims,
                testing::ElementsAre(testing::Key(rule)));
  }
}

TEST(Pruning, TheConstantsMeetTheProofs) {
  const auto to_the_306 = [](const mpz_class& base) {
    mpz_class power;
    mpz_pow_ui(power.get_mpz_t(), base.get_mpz_t(), kBit);
    return power;
  };
  // 3 + 1/n < 2^(485/306) from kMinStart on, and no sooner.
  const auto is_bounded = [&](const mpz_class& n) {
    return to_the_306(3 * n + 1) < to_the_306(n) * power_of_two(kTripling);
  };
  EXPECT_TRUE(is_bounded(to_mpz(kMinStart)));
  EXPECT_FALSE(is_bounded(to_mpz(kMinStart - 1)));
  // 2^(178/306) < 3/2.
  EXPECT_LT(power_of_two(Thresholds().predecessor + kBit), to_the_306(3));
  // Up to step 1,024, a positive height means that 3^c > 2^j.
  for (unsigned steps = 1; steps <= 1024; ++steps) {
    mpz_class power;
    mpz_ui_pow_ui(power.get_mpz_t(), 3, kBit * steps / kTripling + 1);
    EXPECT_GT(power, power_of_two(steps));
  }
  EXPECT_TRUE(collatz::small_starts_fall());
}

TEST(Pruning, NoPublishedPathRecordIsSkippedAtABoundThatCouldReportIt) {
  for (const char* record : kPathRecords) {
    const Uint128 start = to_uint128(mpz_class(record));
    for (unsigned bits = 32; bits <= 80; ++bits) {
      if (start >> bits == 0) {
        EXPECT_FALSE(why_skipped(start, bits)) << record << " " << bits;
      }
    }
  }
}

}  // namespace
}  // namespace residuum::sweep
