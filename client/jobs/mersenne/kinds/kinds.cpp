#include "client/jobs/mersenne/kinds/kinds.hpp"

#include <fmt/core.h>

#include "client/jobs/mersenne/factoring/pm1_job.hpp"
#include "client/jobs/mersenne/factoring/prp1_job.hpp"
#include "client/jobs/mersenne/factoring/stage_two_trial.hpp"
#include "client/jobs/mersenne/primality/ll_job.hpp"
#include "client/jobs/mersenne/primality/prp_job.hpp"
#include "client/jobs/mersenne/proofs/cert_job.hpp"

namespace residuum::mersenne {
namespace {

template <typename SomeJob, typename SomeWork>
std::unique_ptr<Job> make_ring_job(const WorkUnit& unit, const JobSettings& settings) {
  const SomeWork& work = *unit.as<SomeWork>();
  return std::make_unique<SomeJob>(
      work, rings_for(work.exponent(), SomeJob::kMaxRoundoff, settings), settings);
}

template <typename SomeJob, typename SomeWork>
std::vector<opencl::NamedProgram> programs_of(const WorkUnit& unit, const JobSettings& settings,
                                              const opencl::Device& device) {
  return ring_programs(unit.as<SomeWork>()->exponent(), SomeJob::kMaxRoundoff, settings, device);
}

std::vector<Trial> iteration_trials(const TrialSizes& sizes, const Fields& fields,
                                    std::string_view label) {
  std::vector<Trial> trials;
  trials.reserve(sizes.exponents.size());
  for (const std::string& exponent : sizes.exponents) {
    trials.push_back({{WorkUnit::parse(fields.with("exponent", exponent))},
                      fmt::format("{} M{}", label, exponent),
                      "us per iteration",
                      scaled_by(1e6)});
  }
  return trials;
}

template <typename SomeTest>
std::vector<Trial> test_trials(const TrialSizes& sizes) {
  return iteration_trials(
      sizes, Fields().with("kind", SomeTest::kName).with("iterations", std::uint64_t{1} << 40),
      SomeTest::kName);
}

Fields factoring_to(std::uint64_t b1) {
  return Fields().with("kind", FactoringWork::kPm1Name).with("b1", b1).with("b2", 10'000'000);
}

std::vector<Trial> stage_one_trials(const TrialSizes& sizes) {
  return iteration_trials(sizes, factoring_to(10'000'000), "stage 1 of pm1");
}

std::vector<Trial> stage_two_trials(const TrialSizes& sizes) {
  std::vector<Trial> trials = iteration_trials(sizes, factoring_to(500'000), "stage 2 of pm1");
  for (Trial& trial : trials) {
    trial.unit = "s from 500,000 to 10,000,000";
    trial.figure = scaled_by(trial.samples.front().work().extent().amount);
    trial.job_for = make_stage_two_trial;
  }
  return trials;
}

}  // namespace

// Between them, the self-tests of this file use the radices 2, 3, 5 and 7.
JobKind prp_job_kind() {
  return {.name = PrpWork::kName,
          .make = make_ring_job<PrpJob, PrpWork>,
          .programs = programs_of<PrpJob, PrpWork>,
          .benchmarks = {{PrpWork::kName, test_trials<PrpWork>}},
          .self_tests = {{R"({"exponent": 4423})", R"({"prime": true})"},
                         {R"({"exponent": 23201})", R"({"res64": "46A6C072460B3247"})"},
                         {R"({"exponent": 13001})", R"({"res64": "C07C0D5ABF39B448"})"}},
          .has_transforms = true};
}

JobKind ll_job_kind() {
  return {.name = LlWork::kName,
          .make = make_ring_job<LlJob, LlWork>,
          .programs = programs_of<LlJob, LlWork>,
          .benchmarks = {{LlWork::kName, test_trials<LlWork>}},
          .self_tests = {{R"({"exponent": 4423})", R"({"prime": true})"},
                         {R"({"exponent": 6972593, "iterations": 40})",
                          R"({"res64": "37064005ABADB3BB"})"}},
          .has_transforms = true};
}

JobKind pm1_job_kind() {
  return {.name = FactoringWork::kPm1Name,
          .make = make_ring_job<Pm1Job, FactoringWork>,
          .programs = programs_of<Pm1Job, FactoringWork>,
          .benchmarks = {{FactoringWork::kPm1Name, stage_one_trials}, {"stage2", stage_two_trials}},
          .self_tests = {{R"({"exponent": 10093, "b1": 50, "b2": 211})",
                          R"({"stage1_res64": "14AA9B95C1BF8F30", "factors": ["306665713"]})"}},
          .has_transforms = true};
}

JobKind prp1_job_kind() {
  return {.name = FactoringWork::kPrp1Name,
          .make = make_ring_job<Prp1Job, FactoringWork>,
          .programs = programs_of<Prp1Job, FactoringWork>,
          .has_transforms = true};
}

JobKind cert_job_kind() {
  return {.name = CertWork::kName,
          .make = make_ring_job<CertJob, CertWork>,
          .programs = programs_of<CertJob, CertWork>,
          .has_transforms = true};
}

}  // namespace residuum::mersenne
