#include "client/commands/bench.hpp"

#include <fmt/core.h>

#include <cmath>

#include "client/opencl/session.hpp"
#include "core/os/process.hpp"
#include "core/stopwatch.hpp"

namespace residuum {
namespace {

// Work that is too long to finish, and the unit in which its speed is quoted.
struct Trial {
  WorkUnit unit;
  std::string label;
  std::string_view figure;
  double figure_per_second_and_unit;
};

std::vector<Trial> trials_for(const BenchOptions& options) {
  std::vector<Trial> trials;
  for (const std::string& kind : options.kinds) {
    if (kind == "collatz") {
      const Json work = {{"kind", kind},
                         {"task_id", 1 << (71 - 56)},
                         {"task_size", 56},
                         {"sieve_bits", options.sieve_bits}};
      trials.push_back({WorkUnit(work), "collatz near 2^71", "s per 2^40 numbers", 0x1p40});
      continue;
    }
    for (const std::string& exponent : options.exponents) {
      const Json work = {{"kind", kind}, {"exponent", exponent}, {"iterations", 1ULL << 40}};
      trials.push_back(
          {WorkUnit(work), fmt::format("{} M{}", kind, exponent), "us per iteration", 1e6});
    }
  }
  return trials;
}

// From one settled state to the next, so that the work counted is finished and checked.
void run_for(double seconds, Job& job, Steps& steps) {
  const double start = job.fraction_done();
  const Stopwatch clock;
  while (clock.seconds() < seconds || job.fraction_done() == start) steps.advance();
  job.ask_to_settle(true);
  while (!job.is_settled()) steps.advance();
  job.ask_to_settle(false);
}

Json profile_kernels(opencl::Session& session, double seconds, Job& job, Steps& steps) {
  session.start_profile();
  run_for(seconds, job, steps);
  Json kernels = Json::array();
  for (const auto& [name, times] : session.take_profile()) {
    const auto launches = static_cast<double>(times.launches);
    kernels.push_back({{"name", name},
                       {"launches", times.launches},
                       {"mean_us", times.seconds / launches * 1e6},
                       {"longest_us", times.longest_seconds * 1e6},
                       {"bytes", times.bytes_moved / launches}});
  }
  return kernels;
}

Json measure(const Trial& trial, const BenchOptions& options) {
  JobSettings settings = settings_for(options.compute);
  if (options.kinds.size() > 1) settings = narrowed_to(trial.unit, settings);
  const auto job = make_job(trial.unit, settings);
  Steps steps = job->run();
  run_for(0, *job, steps);  // Start-up.
  run_for(options.seconds / 4, *job, steps);

  const double start = job->fraction_done();
  const double start_cpu = os::cpu_seconds();
  const Stopwatch clock;
  run_for(options.seconds, *job, steps);
  const double seconds = clock.seconds();
  const double units = (job->fraction_done() - start) * trial.unit.work().extent().amount;

  Json report = {{"trial", trial.label},
                 {"figure", seconds / units * trial.figure_per_second_and_unit},
                 {"unit", trial.figure},
                 {"cpu_share", (os::cpu_seconds() - start_cpu) / seconds},
                 {"device_bytes", settings.session ? settings.session->peak_bytes() : 0}};
  if (options.kernels && settings.session) {
    report["kernels"] = profile_kernels(*settings.session, options.seconds / 4, *job, steps);
  }
  report["run"] = job->details();
  return report;
}

void print_report(const Json& report) {
  const auto figure = report.at("figure").get<double>();
  fmt::print("{}: {:.{}f} {} on {}, with {:.0f} MiB of its memory and {:.1f}% of a CPU core\n",
             report.at("trial").get<std::string>(), figure, figure < 10 ? 3 : 1,
             report.at("unit").get<std::string>(), report.at("run").at("device").get<std::string>(),
             std::ceil(report.at("device_bytes").get<double>() / 0x1p20),
             100 * report.at("cpu_share").get<double>());
  if (!report.contains("kernels")) return;
  fmt::print("  {:<18}{:>10}{:>12}{:>12}{:>12}{:>9}\n", "kernel", "launches", "mean us",
             "longest us", "MB moved", "GB/s");
  for (const Json& kernel : report.at("kernels")) {
    const auto mean = kernel.at("mean_us").get<double>();
    const auto bytes = kernel.at("bytes").get<double>();
    fmt::print("  {:<18}{:>10}{:>12.1f}{:>12.1f}{:>12.2f}{:>9.1f}\n",
               kernel.at("name").get<std::string>(), kernel.at("launches").get<std::uint64_t>(),
               mean, kernel.at("longest_us").get<double>(), bytes / 1e6, bytes / mean / 1e3);
  }
}

}  // namespace

void run_bench(const BenchOptions& options) {
  Json reports = Json::array();
  for (const Trial& trial : trials_for(options)) {
    reports.push_back(measure(trial, options));
    if (!options.print_json) print_report(reports.back());
  }
  if (options.print_json) fmt::print("{}", to_text(reports));
}

}  // namespace residuum
