// What the worker knows of a kind, beyond what core/ does: its job, its benchmarks and its
// self-tests.
#pragma once

#include <functional>
#include <span>

#include "client/jobs/settings.hpp"
#include "client/opencl/program_source.hpp"
#include "client/runtime/run_loop.hpp"

namespace residuum {

// Quick, and touches no file but the cache. Throws InputError if the settings do not suit the work.
std::unique_ptr<Job> make_job(const WorkUnit& unit, const JobSettings& settings);

using JobMaker = std::function<std::unique_ptr<Job>(const WorkUnit&, const JobSettings&)>;

// Work that `bench` times in part, and how its speed is quoted.
struct Trial {
  std::vector<WorkUnit> samples;
  std::string label;
  std::string unit;
  std::function<double(double)> figure;  // From the seconds for one unit of the work's extent.
  JobMaker job_for = make_job;
  // A long run checks its work every two minutes. Very short samples would overstate that cost.
  bool ends_with_check = true;
};

inline auto scaled_by(double factor) {
  return [factor](double seconds) { return seconds * factor; };
}

struct TrialSizes {
  std::vector<std::string> exponents = {"136279841"};
  std::string sieve_bits = "32";
  unsigned bound_bits = 72;
  std::optional<unsigned> from_bits = std::nullopt;
};

struct Benchmark {
  std::string_view name;
  std::vector<Trial> (*trials)(const TrialSizes& sizes);
};

// Two JSON objects: the fields of a work unit, and those of its outcome that were computed apart
// from this program.
struct SelfTest {
  std::string_view work;
  std::string_view expected;
};

// What a job would compile for a device that need not be here.
using ProgramLister = std::vector<opencl::NamedProgram> (*)(const WorkUnit&, const JobSettings&,
                                                            const opencl::Device&);

struct JobKind {
  std::string_view name;
  JobMaker make;
  ProgramLister programs;
  std::vector<Benchmark> benchmarks = {};
  std::vector<SelfTest> self_tests = {};
  bool has_transforms = false;
};

template <typename SomeJob, typename SomeWork>
std::unique_ptr<Job> make_job_of(const WorkUnit& unit, const JobSettings& settings) {
  return std::make_unique<SomeJob>(*unit.as<SomeWork>(), settings);
}

// client/kinds.cpp lists them.
std::span<const JobKind> job_kinds();
const JobKind& job_kind_named(std::string_view name);

// For commands that run several kinds of work, where --transform and --length are meant for some.
JobSettings narrowed_to(const WorkUnit& unit, JobSettings settings);

}  // namespace residuum
