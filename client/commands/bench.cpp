#include "client/commands/bench.hpp"

#include <fmt/core.h>

#include <numeric>

#include "client/commands/bench_timing.hpp"
#include "client/commands/proof_bench.hpp"
#include "client/opencl/session.hpp"
#include "client/runtime/log.hpp"
#include "core/platform/clock.hpp"
#include "core/platform/process.hpp"

namespace residuum {
namespace {

// It times parts of a job, and so is no Trial.
constexpr std::string_view kProofBenchmark = "proof";

// It stops early once the job has done `max_fraction`.
void run_for(double seconds, Job& job, Steps& steps, double max_fraction) {
  const double start = job.fraction_done();
  const Stopwatch clock;
  while (!steps.done() && (job.fraction_done() == start ||
                           (clock.seconds() < seconds && job.fraction_done() < max_fraction))) {
    steps.advance();
  }
}

void get_ready_to_save(Job& job, Steps& steps) {
  job.request_save(true);
  while (!job.is_ready_to_save()) steps.advance();
  job.request_save(false);
}

// Until the job makes progress by the plan that it will keep.
void start_up(Job& job, Steps& steps) {
  run_for(0, job, steps, 0);
  get_ready_to_save(job, steps);
  for (bool was_tuning = job.is_tuning(); was_tuning && job.fraction_done() < 0.5;) {
    was_tuning = job.is_tuning();
    run_for(was_tuning ? 1 : 0, job, steps, 0.5);
    get_ready_to_save(job, steps);
  }
}

// From a checked state, so that no earlier work is counted. Leaves some of the job for a profile.
Stretch time_stretch(const Trial& trial, const WorkUnit& unit, double seconds, Job& job,
                     Steps& steps) {
  const double start = job.fraction_done();
  const double start_cpu = platform::process_seconds();
  const Stopwatch clock;
  run_for(seconds, job, steps, 0.9);
  if (trial.ends_with_check) get_ready_to_save(job, steps);
  return {clock.seconds(), platform::process_seconds() - start_cpu,
          (job.fraction_done() - start) * unit.work().extent().amount};
}

Stretch time_job(const Trial& trial, const WorkUnit& unit, double seconds, Job& job, Steps& steps) {
  start_up(job, steps);
  run_for(seconds / 4, job, steps, 0.1);
  get_ready_to_save(job, steps);
  if (!trial.ends_with_check) return time_stretch(trial, unit, seconds, job, steps);
  const Stretch shortest = time_stretch(trial, unit, 0, job, steps);
  return as_in_long_run(shortest, time_stretch(trial, unit, seconds, job, steps));
}

// Of several samples the figure is the mean, and the details are those of the last.
BenchReport measure(const Trial& trial, const BenchOptions& options, JobSettings settings) {
  if (options.kinds.size() > 1) settings = narrowed_to(trial.samples.front(), settings);
  const auto count = static_cast<double>(trial.samples.size());
  BenchReport report{.trial = trial.label, .unit = trial.unit};
  Stretch total;
  for (const WorkUnit& unit : trial.samples) {
    const auto job = trial.job_for(unit, settings);
    Steps steps = job->run();
    const Stretch timing = time_job(trial, unit, options.seconds / count, *job, steps);
    report.samples.push_back(trial.figure(timing.seconds / timing.units));
    total.seconds += timing.seconds;
    total.cpu_seconds += timing.cpu_seconds;
    if (&unit != &trial.samples.back()) continue;
    if (options.kernels && settings.session) {
      settings.session->start_profile();
      run_for(options.seconds / 4, *job, steps, 1);
      report.kernels = settings.session->take_profile();
    }
    report.run = description_of(*job);
  }
  report.figure = std::reduce(report.samples.begin(), report.samples.end()) / count;
  report.cpu_share = total.cpu_seconds / total.seconds;
  report.device_bytes = settings.session ? settings.session->peak_bytes() : 0;
  return report;
}

std::vector<Benchmark> benchmarks() {
  std::vector<Benchmark> all;
  for (const JobKind& kind : job_kinds())
    all.insert(all.end(), kind.benchmarks.begin(), kind.benchmarks.end());
  return all;
}

// All at once, so that bad input is refused before any timing.
std::vector<Trial> trials_for(const BenchOptions& options) {
  std::vector<Trial> trials;
  for (const std::string& name : options.kinds) {
    for (const Benchmark& benchmark : benchmarks()) {
      if (benchmark.name == name)
        std::ranges::move(benchmark.trials(options.sizes), std::back_inserter(trials));
    }
  }
  return trials;
}

}  // namespace

std::vector<std::string> benchmark_names() {
  std::vector<std::string> names;
  for (const Benchmark& benchmark : benchmarks()) names.emplace_back(benchmark.name);
  names.emplace_back(kProofBenchmark);
  return names;
}

void run_bench(const BenchOptions& options) {
  std::vector<BenchReport> reports;
  const auto add = [&](const BenchReport& report) {
    reports.push_back(report);
    if (!options.print_json) report.print();
  };
  for (const Trial& trial : trials_for(options)) {
    const JobSettings settings = settings_for(options.compute);
    if (reports.empty() && settings.session) {
      log("Residuum {} on {}: {}", RESIDUUM_VERSION, settings.device_name(),
          settings.session->device().details());
    }
    add(with_groups_that_fit([&] { return measure(trial, options, settings); }));
  }
  if (std::ranges::count(options.kinds, kProofBenchmark) > 0) {
    for (const std::string& exponent : options.sizes.exponents)
      add(measure_proof(exponent, options));
  }
  if (options.print_json) fmt::print("{}", FieldWriter::as_text(reports));
}

}  // namespace residuum
