// The kernels and the vector code of trial factoring, against the reference.
#include <gmock/gmock.h>

#include <fstream>
#include <numeric>
#include <random>

#include "client/jobs/mersenne/trial/trial_cpu.hpp"
#include "client/jobs/mersenne/trial/trial_device.hpp"
#include "core/mersenne/trial/search.hpp"
#include "core/mersenne/trial/work.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/jobs.hpp"

namespace residuum::trial {
namespace {

Json trial_work(std::uint64_t exponent, unsigned from, unsigned to) {
  return {{"kind", "tf"}, {"exponent", exponent}, {"bits_from", from}, {"bits_to", to}};
}

TEST(TrialKernels, RunOnASmallSpan) {
  const Span span{136279841, Uint128{1} << 46, (Uint128{1} << 46) + 20'000};
  TrialDevice device(on_device().session, span.exponent, 3, 2000);
  EXPECT_TRUE(device.search(span, 2, 2000) == witnesses_in(span, 2));
}

// The ends of a level are the hardest for the guessed digits, and for the room in the limbs.
TEST(TrialKernels, AgreeWithTheReferenceAtBothEndsOfEveryLevel) {
  const auto session = on_device().session;
  ThreadPool pool(2);
  for (const std::uint32_t exponent : {7U, 127U, 1009U, 136279841U, 4294967291U}) {
    std::array devices = {TrialDevice(session, exponent, 3, 5000),
                          TrialDevice(session, exponent, 4, 5000)};
    TrialCpu cpu(pool, exponent);
    for (unsigned level = 1; level < kMaxBits; ++level) {
      const Span whole = Range{exponent, 1, kMaxBits}.level(level);
      const Uint128 size = std::min<Uint128>(whole.size(), 4000);
      if (size == 0) continue;
      for (const Uint128 first : {whole.first, whole.stop - size}) {
        const Span span{exponent, first, first + size};
        const std::vector<Uint128> expected = witnesses_in(span, 1);
        SCOPED_TRACE(std::to_string(exponent) + " at level " + std::to_string(level));
        ASSERT_TRUE(devices.at(limbs_for(level) - 3).search(span, 1, 5000) == expected);
        ASSERT_TRUE(devices[1].search(span, 1, 100) == expected);
        with_each_instruction_set([&] { ASSERT_TRUE(cpu.search(span, 1, 5000) == expected); });
      }
    }
  }
}

TEST(TrialKernels, CrossBlocksAndHaveRoomForAnyCountOfWitnesses) {
  TrialDevice device(on_device().session, 136279841, 3);
  ThreadPool pool(2);
  TrialCpu cpu(pool, 136279841);
  const Uint128 first = (Uint128{1} << 46) + 12345;
  const Span rows{136279841, first, first + device.row_size() + 54321};
  std::vector<Uint128> expected = cpu.search(rows.part(0, 2), 8, kMaxSievePrime);
  std::ranges::copy(cpu.search(rows.part(1, 2), 8, 1000), std::back_inserter(expected));
  EXPECT_GT(expected.size(), 5000U);
  EXPECT_TRUE(device.search(rows, 8, kMaxSievePrime) == expected);
  const Span crowded{136279841, first, first + 1'000'000};
  EXPECT_TRUE(device.search(crowded, 0, 1000) == witnesses_in(crowded, 0));
}

// With RESIDUUM_FACTORS, also those of a table of exponent, bits_from, bits_to and one_factor.
// The kernel finds a product of two factors too, and the CPU drops it.
TEST(TrialKernels, FindKnownFactors) {
  std::vector<std::pair<std::uint32_t, mpz_class>> factors = {
      {67, mpz_class("761838257287")},
      {101, mpz_class("341117531003194129")},
      {103, mpz_class("3976656429941438590393")},
      {109, mpz_class("870035986098720987332873")},
      {137, mpz_class("5439042183600204290159")},
      {149, mpz_class("8235109336690846723986161")},
      {173, mpz_class("155285743288572277679887")},
      {199, mpz_class("164504919713")},
      {3321929843, mpz_class("6643859687") * mpz_class("524208687885094409")}};
  if (const char* path = std::getenv("RESIDUUM_FACTORS")) {
    std::ifstream table(path);
    std::string line;
    ASSERT_TRUE(std::getline(table, line));
    while (std::getline(table, line))
      factors.emplace_back(std::stoul(line), mpz_class(line.substr(line.rfind(',') + 1)));
  }
  const auto session = on_device().session;
  for (const auto& [exponent, factor] : factors) {
    const unsigned level = level_of(to_uint128(factor));
    const Range range{exponent, level, level + 1};
    const Uint128 k = to_uint128(factor) / 2 / exponent;
    const Span span = range.span().within({0, k - std::min<Uint128>(k, 30'000), k + 30'000});
    TrialDevice device(session, exponent, limbs_for(level));
    const std::vector<Uint128> hits = device.hits_in(span, range.rarity(level), kMaxSievePrime);
    EXPECT_EQ(std::ranges::count(hits, to_uint128(factor)), 1) << factor;
    const std::vector<Uint128> found = witnesses_among(hits, span, range.rarity(level));
    const bool is_prime = mpz_probab_prime_p(factor.get_mpz_t(), 25) != 0;
    EXPECT_EQ(std::ranges::count(found, to_uint128(factor)), is_prime ? 1 : 0) << factor;
  }
  std::cout << factors.size() << " factors were looked for\n";
}

TEST(TrialJob, GivesOneOutcomeOnEveryDevice) {
  const JobSettings device = on_device();
  // 233 and 1103 are also among the sieve's primes, and their product passes the test too.
  for (const auto& [work, factors] :
       std::vector<std::pair<Json, Json>>{{trial_work(3, 1, 95), Json::array()},
                                          {trial_work(11, 1, 95), {"23", "89"}},
                                          {trial_work(29, 1, 28), {"233", "1103", "2089"}},
                                          {trial_work(31, 1, 32), Json::array()},
                                          {trial_work(1091, 1, 32), {"87281", "551978359"}},
                                          {trial_work(4294967291, 1, 30), Json::array()},
                                          {trial_work(29117381, 1, 46), {"931756193"}}}) {
    const Json expected = checked_outcome(work, plainly());
    EXPECT_EQ(expected["factors"], factors) << work;
    EXPECT_EQ(checked_outcome(work, device), expected) << work;
    EXPECT_EQ(checked_outcome(work, on_host(2)), expected) << work;
  }
}

TEST(TrialJob, SlicesMakeUpTheWhole) {
  const WorkUnit whole = unit_of(trial_work(1091, 10, 28));
  const OutcomePtr outcome = finished(whole, on_host())->outcome();
  Json witnesses = Json::array();
  for (std::uint32_t slice = 0; slice < whole.work().slice_count(); ++slice) {
    const OutcomePtr part = finished(whole.with("slice", slice), plainly())->outcome();
    EXPECT_TRUE(outcome->agrees_with(*part));
    const Json found = json_of(*part)["witnesses"];
    witnesses.insert(witnesses.end(), found.begin(), found.end());
  }
  EXPECT_EQ(witnesses, json_of(*outcome)["witnesses"]);
}

TEST(TrialJob, ResumesAndDoesAShortLevelAgain) {
  const WorkUnit unit = unit_of(trial_work(1000003, 42, 44));
  const auto first = make_job(unit, plainly());
  Steps steps = first->run();
  while (first->fraction_done() < 0.7 || !first->is_ready_to_save()) steps.advance();
  const Json expected = checked_outcome(unit, on_host());
  const auto resumed = [&](const Json& state) {
    const auto job = make_job(unit, on_device());
    restore(*job, state);
    run_to_end(*job);
    return outcome_json(*job);
  };
  EXPECT_EQ(resumed(state_json(*first)), expected);

  Json skipping = state_json(*make_job(unit, plainly()));
  skipping["next_k"] = std::to_string(integer(skipping["next_k"]) * 19 / 10);
  EXPECT_EQ(resumed(skipping), expected);
}

// RESIDUUM_WITNESS_BITS sets the level; a GPU can do 66 and more.
TEST(TrialJob, CountsOfWitnessesHaveTheirMeanAndSpread) {
  constexpr int kSamples = 100;
  const char* wish = std::getenv("RESIDUUM_WITNESS_BITS");
  const auto bits = static_cast<unsigned>(wish != nullptr ? std::stoul(wish) : 52);
  const JobSettings settings = wish != nullptr ? on_device() : on_host();
  mpz_class exponent = 136279841;
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < kSamples; ++i) {
    mpz_nextprime(exponent.get_mpz_t(), exponent.get_mpz_t());
    const auto job = finished(unit_of(trial_work(exponent.get_ui(), bits, bits + 1)), settings);
    const Witnessing witnessing = job->outcome()->witnessing().value();
    EXPECT_FALSE(witnessing.is_short);
    const auto [found, expected] = witnessing.count;
    sum += (found - expected) / std::sqrt(expected);
    squares += (found - expected) * (found - expected) / expected;
  }
  const double spread = std::sqrt(squares / kSamples);
  std::cout << "Mean " << sum / kSamples << ", spread " << spread << '\n';
  EXPECT_NEAR(sum / kSamples, 0, 0.35);
  EXPECT_NEAR(spread, 1, 0.25);
}

}  // namespace
}  // namespace residuum::trial
