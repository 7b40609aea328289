// A job works on while other plans compile, and then changes to the fastest.
#include <gtest/gtest.h>

#include "client/jobs/mersenne/factoring/pm1_job.hpp"
#include "client/jobs/mersenne/factoring/prp1_job.hpp"
#include "client/jobs/mersenne/primality/ll_job.hpp"
#include "client/jobs/mersenne/primality/prp_job.hpp"
#include "core/mersenne/gmp_ring.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/jobs.hpp"

namespace residuum::mersenne {
namespace {

// Its compiler is done once the job has come so far.
struct MadeUpTuning final : Tuning {
  bool is_wanted(double /*seconds_ahead*/) const override { return true; }
  void start(std::size_t /*max_plans*/, double /*seconds_to_beat*/) override { ++starts; }
  bool has_compiled() const override { return job->fraction_done() >= compiled_at; }
  Steps finish(double /*seconds*/) override {
    finished_at.push_back(job->fraction_done());
    co_await kPause;
  }

  const Job* job = nullptr;
  double compiled_at = 0;
  int starts = 0;
  std::vector<double> finished_at;
};

template <typename SomeJob, typename SomeWork>
void expect_a_change_that_loses_nothing(const Json& work) {
  const WorkUnit unit = unit_of(work);
  const auto& typed = *unit.as<SomeWork>();
  const Json expected = checked_outcome(unit, plainly());
  for (const double compiled_at : {0.0, 0.1, 0.6}) {
    const auto tuning = std::make_shared<MadeUpTuning>();
    int rings = 0;
    const auto make_ring = [&](std::size_t /*index*/) {
      ++rings;
      return std::make_unique<GmpRing>(typed.exponent());
    };
    SomeJob job(typed, {.device = "made-up", .make = make_ring, .tuning = tuning}, plainly());
    tuning->job = &job;
    tuning->compiled_at = compiled_at;
    double reached = 0;
    for (Steps steps = job.run(); !steps.done(); steps.advance()) {
      ASSERT_GE(job.fraction_done(), reached);
      reached = job.fraction_done();
      job.request_save(reached > compiled_at && job.is_tuning());
    }
    EXPECT_EQ(outcome_json(job), expected);
    EXPECT_EQ(std::pair(tuning->starts, rings), std::pair(1, 2));
    ASSERT_EQ(tuning->finished_at.size(), 1);
    EXPECT_GE(tuning->finished_at[0], compiled_at);
    EXPECT_LT(tuning->finished_at[0], 1);
  }
}

TEST(MersenneTuning, APrpTestChangesItsPlan) {
  expect_a_change_that_loses_nothing<PrpJob, PrpWork>({{"kind", "prp"}, {"exponent", 9949}});
}

TEST(MersenneTuning, ALucasLehmerTestChangesItsPlan) {
  expect_a_change_that_loses_nothing<LlJob, LlWork>({{"kind", "ll"}, {"exponent", 9949}});
}

TEST(MersenneTuning, FactoringChangesItsPlanInEitherStage) {
  expect_a_change_that_loses_nothing<Pm1Job, FactoringWork>(
      {{"kind", "pm1"}, {"exponent", 1277}, {"b1", 3000}, {"b2", 200'000}});
  expect_a_change_that_loses_nothing<Prp1Job, FactoringWork>(
      {{"kind", "prp1"}, {"exponent", 9941}, {"b1", 500}, {"b2", 5000}});
}

}  // namespace
}  // namespace residuum::mersenne
