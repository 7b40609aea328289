#include "server/commands/batch_commands.hpp"

#include "server/batch/planning.hpp"
#include "server/batch/status.hpp"
#include "server/commands/campaign_options.hpp"

namespace residuum::server {
namespace {

struct BatchArguments {
  std::filesystem::path folder;
  CampaignRequest campaign;
  SlurmOptions slurm;
  Unit slices = 100;
  bool as_json = false;
  std::optional<std::filesystem::path> report;
};

void add_slurm_options(CLI::App& command, SlurmOptions& options) {
  const auto group = [](CLI::Option* option) { return option->group("Slurm"); };
  group(command.add_option("--partition", options.partition, "Else give it to sbatch"))
      ->type_name("NAME");
  group(command.add_option("--account", options.account, "Likewise"))->type_name("NAME");
  group(command.add_flag("--gpu", options.wants_gpu, "Ask for a GPU for each task"));
  group(command.add_option("--cores", options.cores, "For each task; default: 1"))
      ->check(CLI::Range(1, 4096));
  group(command.add_option("--array-size", options.array_size, "The most tasks; default: 1000"))
      ->check(CLI::Range(Unit{1}, kMaxUnits));
}

}  // namespace

void add_batch_commands(CLI::App& app, int& status) {
  constexpr Unit kMaxSlices = 100'000;
  const auto a = std::make_shared<BatchArguments>();
  CLI::App& batch = *app.add_subcommand("batch", "Run a campaign on a cluster, without a project")
                         ->group("Clusters");
  batch.require_subcommand(1);
  const auto add = [&](const char* name, const char* purpose,
                       std::function<void()> action) -> CLI::App& {
    CLI::App& command =
        *batch.add_subcommand(name, purpose)->group("Subcommands")->callback(std::move(action));
    command.add_option("DIR", a->folder, "The batch's folder")->required();
    return command;
  };

  CLI::App& plan = add("plan", "Write the work units, and the script that runs them",
                       [a] { plan_batch(a->folder, a->campaign, a->slurm); });
  add_campaign_options(plan, a->campaign);
  add_slurm_options(plan, a->slurm);

  CLI::App& check =
      add("status", "Check the results, and show what is verified; exit 1 if any is missing",
          [a, &status] { status = print_batch_status(a->folder, a->as_json, a->report); });
  check.add_flag("--json", a->as_json, "Print JSON");
  check.add_option("--report", a->report, "Also write a web page of progress")->type_name("FILE");

  CLI::App& audit = add("audit", "Plan a second batch, which repeats random slices of this one",
                        [a] { plan_audit(a->folder, a->slices, a->slurm); });
  audit.add_option("--slices", a->slices, "How many to draw; default: 100")
      ->check(CLI::Range(Unit{1}, kMaxSlices));
  add_slurm_options(audit, a->slurm);
}

}  // namespace residuum::server
