// The definitions of trial factoring, and each lie against the check that catches it.
#include <gmock/gmock.h>

#include <random>

#include "core/base/errors.hpp"
#include "core/base/primes.hpp"
#include "core/mersenne/trial/outcome.hpp"
#include "core/mersenne/trial/search.hpp"
#include "tests/support/json.hpp"

namespace residuum::trial {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

WorkUnit trial_of(std::uint64_t exponent, unsigned from, unsigned to) {
  return unit_of({{"kind", "tf"}, {"exponent", exponent}, {"bits_from", from}, {"bits_to", to}});
}

Tally tally_of(const Range& range, const std::function<bool(Uint128)>& is_tried) {
  Tally tally(range);
  for (unsigned level = range.bits_from; level < range.bits_to; ++level) {
    for (const Uint128 witness : witnesses_in(range.level(level), range.rarity(level))) {
      if (is_tried(witness)) tally.add(witness);
    }
  }
  return tally;
}

Fields searched(
    const WorkUnit& unit,
    const std::function<bool(Uint128)>& is_tried = [](Uint128) { return true; }) {
  return Fields::of(tally_of(unit.as<TrialWork>()->range(), is_tried));
}

TEST(Trial, TheReferenceFindsWhatDivisionFinds) {
  for_each_prime(3, 61, [](std::uint64_t exponent) {
    const std::uint64_t number = (std::uint64_t{1} << exponent) - 1;
    std::vector<mpz_class> expected;
    for_each_prime(2, std::min<std::uint64_t>(number - 1, 1 << 20), [&](std::uint64_t prime) {
      if (number % prime == 0) expected.push_back(to_mpz(prime));
    });
    const WorkUnit unit = trial_of(exponent, 1, 20);
    EXPECT_EQ(unit.checked_outcome(searched(unit))->factors(), expected) << exponent;
  });
}

TEST(Trial, LevelsAndSlicesEachPartTheRange) {
  for (const Range range : {Range{3, 1, 95}, Range{11, 1, 20}, Range{4294967291, 20, 95}}) {
    Uint128 in_levels = 0;
    Uint128 next = range.span().first;
    for (unsigned level = range.bits_from; level < range.bits_to; ++level) {
      const Span span = range.level(level);
      in_levels += span.size();
      if (span.size() == 0) continue;
      EXPECT_EQ(level_of(span.candidate(span.first)), level);
      EXPECT_EQ(level_of(span.candidate(span.stop - 1)), level);
    }
    for (std::uint32_t place = 0; place < range.slice_count(); ++place) {
      EXPECT_TRUE(range.slice(place).first == next);
      next = range.slice(place).stop;
    }
    EXPECT_TRUE(in_levels == range.span().size() && next == range.span().stop);
  }
}

TEST(Trial, EachLevelExpectsItsShareOfWitnessesAndTheWidestJobFitsAResult) {
  for (const std::uint32_t exponent : {1009U, 136279841U, 4294967291U}) {
    const Range range{exponent, 1, kMaxBits};
    double all = 0;
    for (unsigned level = 1; level < kMaxBits; ++level) {
      const double expected = range.expected_witnesses(range.level(level));
      const double least = level + 1 == kMaxBits ? 1190 : 119;
      EXPECT_LT(expected, 2.03 * least);
      EXPECT_TRUE(expected > least || range.rarity(level) == 0) << level;
      all += expected;
    }
    constexpr double kBytesOfLongestLine = 40;
    EXPECT_LT(1.1 * all * kBytesOfLongestLine, kMaxJsonBytes);
  }
}

TEST(Trial, BadBoundsAreRefusedByName) {
  const auto names = [](const char* field) { return ThrowsMessage<InputError>(HasSubstr(field)); };
  EXPECT_THAT([] { trial_of(4294967311, 1, 60); }, names("exponent"));
  EXPECT_THAT([] { trial_of(4294967295, 1, 60); }, names("must be prime"));
  EXPECT_THAT([] { trial_of(1009, 0, 60); }, names("bits_from"));
  EXPECT_THAT([] { trial_of(1009, 60, 60); }, names("bits_to"));
  EXPECT_THAT([] { trial_of(1009, 60, 96); }, names("bits_to"));
}

TEST(Trial, NoInventedWitnessOrFactorPasses) {
  const WorkUnit unit = trial_of(1091, 20, 30);
  const Range& range = unit.as<TrialWork>()->range();
  const Json truth = searched(unit).json();
  ASSERT_GT(truth["witnesses"].size(), 1000U);
  const auto with_first = [&](const char* list, Uint128 candidate) {
    Json lie = truth;
    lie[list].insert(lie[list].begin(), to_mpz(candidate).get_str());
    return lie;
  };
  const Span top = range.level(29);
  const auto inserted = [&](const std::function<bool(Uint128)>& suits) {
    Tally tally = tally_of(range, [](Uint128) { return true; });
    Uint128 k = top.first;
    while (top.candidate(k) % 8 != 1 || !suits(top.candidate(k))) ++k;
    tally.add(top.candidate(k));
    return Fields::of(tally).json();
  };
  const auto is_rare = [&](Uint128 q) { return remainder_of(1091, q) <= q >> range.rarity(29); };
  const auto is_prime_candidate = [](Uint128 q) { return is_prime(static_cast<std::uint64_t>(q)); };
  Json miscounted = truth;
  miscounted["witness_count"] = 5000;
  const Uint128 first = std::stoull(truth["witnesses"][0].get<std::string>());
  for (const auto& [lie, reason] : std::vector<std::pair<Json, const char*>>{
           {with_first("witnesses", first), "repeats"},
           {with_first("witnesses", first - 2), "no candidate"},
           {with_first("witnesses", 87281), "no candidate"},
           {with_first("factors", first), "factors"},
           {inserted([&](Uint128 q) { return is_prime_candidate(q) && !is_rare(q); }), "is none"},
           {inserted([&](Uint128 q) { return !is_prime_candidate(q) && is_rare(q); }), "is none"},
           {miscounted, "witness_count"},
           {Fields(truth).without("witnesses").json(), "is missing"}}) {
    const Fields fields(lie);
    EXPECT_THAT([&] { unit.checked_outcome(fields); },
                ThrowsMessage<InputError>(HasSubstr(reason)));
  }
}

TEST(Trial, AFactorCannotBeListedAsAMereWitness) {
  const WorkUnit unit = trial_of(1091, 1, 20);
  Json lie = searched(unit).json();
  ASSERT_EQ(lie["factors"], Json({"87281"}));
  lie["factors"] = Json::array();
  EXPECT_THROW(unit.checked_outcome(Fields(lie)), InputError);
}

TEST(Trial, ASkippedFifthShowsAndTheWholeDisprovesIt) {
  const WorkUnit unit = trial_of(100003, 34, 38);
  const Span span = unit.as<TrialWork>()->range().span();
  const OutcomePtr honest = unit.checked_outcome(searched(unit));
  EXPECT_FALSE(honest->witnessing().value().is_short);
  for (std::uint32_t fifth = 0; fifth < 5; ++fifth) {
    const OutcomePtr lazy = unit.checked_outcome(
        searched(unit, [&](Uint128 q) { return !span.part(fifth, 5).holds(q); }));
    EXPECT_TRUE(lazy->witnessing().value().is_short) << fifth;
    EXPECT_TRUE(honest->disproves(*unit.work().read_outcome(lazy->essence())));
    EXPECT_FALSE(lazy->disproves(*honest));
  }
  EXPECT_EQ(unit.work().read_outcome(honest->essence())->digest(), honest->digest());
}

}  // namespace
}  // namespace residuum::trial
