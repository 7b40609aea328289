#include "client/commands/kernels.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "client/opencl/named_gpus.hpp"
#include "core/work/kind.hpp"

namespace residuum {
namespace {

// So that the whole can go to a compiler as it is.
constexpr std::string_view kHead =
    R"(// Programs for {}: {}. Compile one with -DPROGRAM=N and its options.
#ifndef PROGRAM
#define PROGRAM 1
#endif
)";

constexpr std::string_view kProgram = R"(
#if PROGRAM == {}
// For: {}
// Options: {}
{}#endif
)";

WorkUnit unit_of(const Fields& work, const TrialSizes& sizes) {
  const std::string name = work.peek<std::string>("kind").value();
  const std::vector<Benchmark>& benchmarks = job_kind_named(name).benchmarks;
  if (work == Fields().with("kind", name) && !benchmarks.empty())
    return benchmarks.front().trials(sizes).front().samples.front();
  return WorkUnit::parse(find_kind(name).with_best_defaults(work));
}

}  // namespace

std::vector<std::string> gpu_names() {
  std::vector<std::string> names;
  for (const opencl::Device& gpu : opencl::named_gpus()) names.push_back(gpu.name);
  return names;
}

void print_kernels(const KernelsOptions& options) {
  const opencl::Device gpu =
      as_planned_for(*std::ranges::find(opencl::named_gpus(), options.gpu, &opencl::Device::name),
                     options.compute);
  const JobSettings settings{nullptr, {}, options.compute.transform, options.compute.length};
  std::vector<opencl::NamedProgram> programs;
  for (const Fields& work : options.works) {
    const WorkUnit unit = unit_of(work, options.sizes);
    std::ranges::move(job_kind_named(unit.kind_name()).programs(unit, settings, gpu),
                      std::back_inserter(programs));
  }
  fmt::print(kHead, gpu.name, programs.size());
  for (int number = 1; const auto& [purpose, source] : programs)
    fmt::print(kProgram, number++, purpose, source.options(), source.text());
}

}  // namespace residuum
