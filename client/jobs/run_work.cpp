#include "client/jobs/run_work.hpp"

namespace residuum {

Run start_run(const WorkUnit& unit, JobSettings settings, Frontend& frontend, JobMaker new_job) {
  const std::optional<Bytes> input = settings.input;
  // Whoever suspends a task on the CPU is waiting for those very cores.
  const Sharing sharing = settings.session ? Sharing{} : Sharing{settings.cpu_throttle, 0.6};
  auto factory = [unit, settings = std::move(settings), new_job = std::move(new_job)](
                     const std::filesystem::path& scratch_folder) mutable {
    settings.scratch_folder = scratch_folder;
    return new_job(unit, settings);
  };
  return {unit, input, frontend, std::move(factory), sharing};
}

Ending run_work(const WorkUnit& unit, JobSettings settings, Frontend& frontend, JobMaker new_job) {
  for (Run run = start_run(unit, std::move(settings), frontend, std::move(new_job));;) {
    if (const auto ending = run.step()) return *ending;
  }
}

}  // namespace residuum
