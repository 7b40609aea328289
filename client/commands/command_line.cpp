#include "client/commands/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "client/commands/bench.hpp"
#include "client/commands/boinc_task.hpp"
#include "client/commands/devices.hpp"
#include "client/commands/kernels.hpp"
#include "client/commands/limits.hpp"
#include "client/commands/options.hpp"
#include "client/commands/proofs.hpp"
#include "client/commands/selftest.hpp"
#include "client/commands/tune.hpp"
#include "client/frontends/gimps/queue.hpp"
#include "client/frontends/terminal/terminal.hpp"
#include "core/base/errors.hpp"
#include "core/base/typed.hpp"
#include "core/mersenne/proof_power.hpp"
#include "core/platform/command_line.hpp"
#include "core/platform/crash.hpp"
#include "core/work/kind.hpp"

namespace residuum {
namespace {

constexpr const char* kExamples = R"(
Examples:
  residuum prp 86243                     Is 2^86243 - 1 a probable prime?
  residuum ll 86243 --json               Prove it, and print the result file
  residuum pm1 60101 --b1 200            Look for a factor
  residuum prp 86243 --proof-power 5     Write 86243-5.proof, for `residuum verify`
  residuum collatz 2147483648            Verify the 2^40 numbers from 2^71 up
  residuum collatz-sweep 40              Verify every number below 2^40
  residuum clump 0 100                   Find the largest clump of bedrock in 100 tiles
  residuum run work.json --out result.json --state checkpoints
  residuum bench prp --kernels           Time each kernel

An interrupted run resumes when the same command is given again.
Exit codes: 0 done; 1 the device or the disk failed; 2 bad input; 128 + signal when stopped.)";

struct RunOptions {
  TerminalOptions terminal;
  std::optional<std::filesystem::path> input_file;
};

void add_run_options(CLI::App& command, RunOptions& options) {
  command.add_option("--out", options.terminal.result_file, "Write the result file here")
      ->type_name("RESULT");
  command
      .add_option("--proof", options.terminal.proof_file,
                  "Write a proof here; default: P-POWER.proof beside the result")
      ->type_name("FILE");
  command.add_option("--input", options.input_file, "The start value of a certificate")
      ->type_name("FILE");
  add_checkpoint_options(command, options.terminal);
  add_compute_options(command, options.terminal.compute);
  add_limit_options(command, options.terminal.compute);
}

int run_unit(const WorkUnit& unit, RunOptions& options) {
  if (options.input_file) {
    options.terminal.input = unit.read_input(*options.input_file);
    options.terminal.files_read.push_back({"--input", *options.input_file});
  }
  return run_in_terminal(unit, options.terminal);
}

// Each command's callback owns its options, and leaves the exit code in `status`.
void add_run(CLI::App& app, int& status) {
  auto* command = app.add_subcommand("run", "Run a work unit from a file");
  const auto file = std::make_shared<std::string>();
  const auto options = std::make_shared<RunOptions>();
  command->add_option("WORK", *file, R"(A JSON file such as {"kind": "prp", "exponent": 86243})")
      ->required()
      ->type_name("");
  add_run_options(*command, *options);
  add_fast_option(*command, options->terminal.compute);
  command
      ->add_flag("--skip-done", options->terminal.skips_done_work,
                 "Do nothing if RESULT holds a valid result of this work")
      ->needs("--out");
  command->callback([&status, file, options] {
    options->terminal.print_json = !options->terminal.result_file;
    options->terminal.files_read.push_back({"the work unit", *file});
    status = run_unit(WorkUnit::read(*file), *options);
  });
}

void add_query(CLI::App& command, const Query& query) {
  command.add_option(std::string(query.flag))
      ->description(std::string(query.help))
      ->type_size(static_cast<int>(query.values.size()))
      ->type_name(fmt::format("{}", fmt::join(query.values, " ")));
}

bool answer_if_asked(const CLI::App& command, const Query& query) {
  const std::vector<std::string>& values = command.get_option(std::string(query.flag))->results();
  if (values.empty()) return false;
  if (command.parse_order().size() != query.values.size()) {
    throw InputError(
        fmt::format("{} {} goes with nothing else", query.flag, fmt::join(query.values, " ")));
  }
  fmt::print("{}", query.answer(values));
  return true;
}

// Returns the work unit's fields, which parsing fills in.
std::shared_ptr<Fields> add_parameters(CLI::App& command, const Kind& kind, bool are_required) {
  auto fields = std::make_shared<Fields>(Fields().with("kind", kind.name));
  for (const Parameter& parameter : kind.parameters) {
    const std::string field(parameter.field);
    // NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of CLI11's callback.
    auto* option =
        command
            .add_option_function<std::string>(
                parameter.required ? field : parameter.flag(),
                [fields, field](const std::string& value) { *fields = fields->with(field, value); },
                std::string(parameter.help))
            ->required(parameter.required && are_required)
            ->type_name("N");
    // NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
    if (!parameter.is_list) option->transform(in_plain_digits);
  }
  return fields;
}

void add_shortcut(CLI::App& app, const Kind& kind, int& status) {
  auto* command = app.add_subcommand(std::string(kind.name), std::string(kind.purpose));
  const auto options = std::make_shared<RunOptions>();
  const auto fields = add_parameters(*command, kind, !kind.query);
  command->add_flag("--json", options->terminal.print_json,
                    "Print the result file, not a sentence");
  add_run_options(*command, *options);
  if (kind.name == "ll") add_fast_option(*command, options->terminal.compute);
  if (kind.query) add_query(*command, *kind.query);
  command->callback([&status, &kind, command, fields, options] {
    if (kind.query && answer_if_asked(*command, *kind.query)) return;
    options->terminal.print_summary = !options->terminal.print_json;
    status = run_unit(WorkUnit::parse(kind.with_best_defaults(*fields)), *options);
  });
}

void add_verify(CLI::App& app, int& status) {
  auto* command = app.add_subcommand("verify", "Check a proof; exit 2 if it is refused");
  const auto file = std::make_shared<std::string>();
  const auto options = std::make_shared<TerminalOptions>();
  command->add_option("PROOF", *file, "A GIMPS proof file of version 2, or that of a certificate")
      ->required()
      ->type_name("");
  command->add_flag("--json", options->print_json, "Print the result that it proves");
  add_checkpoint_options(*command, *options);
  add_compute_options(*command, options->compute);
  command->callback([&status, file, options] { status = run_verify(*file, *options); });
}

void add_fold(CLI::App& app) {
  auto* command = app.add_subcommand(
      "fold", "Make a proof into a blinded certificate, and print its secret key");
  const auto file = std::make_shared<std::string>();
  const auto options = std::make_shared<FoldOptions>();
  command->add_option("PROOF", *file, "A GIMPS proof file of version 2, or that of a certificate")
      ->required()
      ->type_name("");
  command
      ->add_option("--out", options->out_folder,
                   "Write cert.json and cert.bin here; default: this folder")
      ->type_name("DIR");
  command->add_option("--work", options->work_file, "Refuse a proof that is not of this work unit")
      ->type_name("WORK");
  command->add_option("--key", options->key_file, "Use the secret of this earlier key")
      ->type_name("FILE");
  command->add_option("--end", options->end_file, "Write the certificate's secret answer here")
      ->type_name("FILE");
  command
      ->add_option("--expect", options->expected_file,
                   "For a certificate's proof: the --end of the fold that made the certificate")
      ->type_name("FILE");
  command->add_flag("--fast", options->folds_once, "Fold once, and not twice to catch errors");
  add_compute_options(*command, options->compute);
  command->callback([file, options] { run_fold(*file, *options); });
}

void add_gimps(CLI::App& app, int& status) {
  auto* command =
      app.add_subcommand("gimps", "Work through worktodo.txt, and append to results.txt");
  const auto options = std::make_shared<GimpsOptions>();
  command->add_option("DIR", options->folder, "Holds those files; default: this folder")
      ->type_name("");
  command->add_option("--user", options->user, "Your PrimeNet name, for the results")
      ->type_name("NAME");
  command->add_option("--computer", options->computer, "This computer's, likewise")
      ->type_name("NAME");
  command->add_option("--proof-power", options->proof_power, "0 to 13; default: by the exponent")
      ->check(CLI::Range(0U, mersenne::kMaxProofPower).description(""))
      ->type_name("N");
  command->add_flag("--wait", options->waits_for_work, "Wait for more work, instead of ending");
  command
      ->add_option("--worker", options->worker,
                   "Use worktodo-N.txt and results-N.txt, as PRPLL does")
      ->type_name("N");
  add_checkpoint_options(*command, options->terminal);
  command->get_option("--state")->description(
      "Keep checkpoints here; default: residuum-state in DIR");
  add_device_option(*command, options->terminal.compute);
  CLI::Option& device = *command->get_option("--device");
  device.description(device.get_description() + "; `all` for every GPU, or a list such as 0,2");
  add_transform_option(*command, options->terminal.compute);
  add_limit_options(*command, options->terminal.compute);
  command->callback([&status, options] { status = run_gimps(*options); });
}

void add_selftest(CLI::App& app, int& status) {
  auto* command = app.add_subcommand("selftest", "Check a device against known answers");
  const auto options = std::make_shared<ComputeOptions>();
  add_device_option(*command, *options);
  add_transform_option(*command, *options);
  command->callback([&status, options] { status = run_selftest(*options); });
}

void add_bench(CLI::App& app) {
  auto* command = app.add_subcommand("bench", "Measure a device's speed");
  const auto options = std::make_shared<BenchOptions>();
  command->add_option("KINDS", options->kinds, "Default: prp collatz")
      ->check(CLI::IsMember(benchmark_names()))
      ->type_name("");
  command->add_option("--exponent", options->sizes.exponents, "One or more; default: 136279841")
      ->transform(in_plain_digits)
      ->type_name("P");
  command->add_option("--bound-bits", options->sizes.bound_bits, "For a sweep; default: 72")
      ->check(CLI::Range(60, 80).description(""))
      ->type_name("N");
  command->add_option("--from-bits", options->sizes.from_bits, "For a sweep; default: none")
      ->type_name("N");
  command->add_option("--sieve-bits", options->sizes.sieve_bits, "Default: 32")->type_name("N");
  command->add_option("--seconds", options->seconds, "How long to time each; default: 10")
      ->check(seconds_check())
      ->type_name("S");
  command->add_flag("--kernels", options->kernels, "Add the time and bytes moved of each kernel");
  command->add_flag("--json", options->print_json, "Print JSON");
  add_compute_options(*command, options->compute);
  add_fast_option(*command, options->compute);
  command->callback([options] { run_bench(*options); });
}

void add_tune(CLI::App& app) {
  auto* command = app.add_subcommand("tune", "Find and remember a device's fastest transform");
  const auto options = std::make_shared<TuneOptions>();
  command->add_option("EXPONENTS", options->exponents, "One or more")
      ->transform(in_plain_digits)
      ->required()
      ->type_name("");
  command->add_option("--seconds", options->seconds, "The most time for each; default: 300")
      ->check(seconds_check())
      ->type_name("S");
  add_compute_options(*command, options->compute);
  command->callback([options] { run_tune(*options); });
}

void add_kernels(CLI::App& app) {
  auto* command = app.add_subcommand("kernels", "Print the source that a named GPU would be given");
  const auto options = std::make_shared<KernelsOptions>();
  command->add_option("--for", options->gpu, "The GPU")
      ->transform(CLI::IsMember(gpu_names(), CLI::ignore_case))
      ->required()
      ->type_name("PROFILE");
  command->add_option("--exponent", options->sizes.exponents, "Default: 136279841")
      ->expected(1)
      ->allow_extra_args(false)
      ->transform(in_plain_digits)
      ->type_name("P");
  add_plan_options(*command, options->compute);
  command->require_subcommand(1, 0)->fallthrough();
  for (const Kind& kind : kinds()) {
    auto* of_kind = command->add_subcommand(std::string(kind.name),
                                            "With its own arguments, or else as `bench` runs it");
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of CLI11's callback.
    const auto fields = add_parameters(*of_kind, kind, false);
    of_kind->require_subcommand(0, 0);
    of_kind->callback([options, fields] { options->works.push_back(*fields); });
  }
  command->fallthrough(false)->callback([options] { print_kernels(*options); });
}

void add_limits(CLI::App& app, int& status) {
  auto* command =
      app.add_subcommand("limits", "Measure and check the largest exponent of each length");
  const auto options = std::make_shared<ComputeOptions>();
  const auto only_check = std::make_shared<bool>(false);
  command->add_flag("--check", *only_check, "Check the built-in limits instead");
  add_compute_options(*command, *options);
  command->remove_option(command->get_option("--gentle"));  // Its checks are not paced.
  command->callback([&status, options, only_check] { status = run_limits(*options, *only_check); });
}

void explain_double_click() {
  fmt::print(
      "\nResiduum has no window of its own. BOINC starts it by itself, once you have joined a "
      "project.\nTo run it alone, open a terminal in its folder and type a command such as those "
      "above.\n\nPress Enter to close this window.\n");
  static_cast<void>(std::getchar());
}

}  // namespace

int run_worker(int count, char** given) {
  platform::prepare_standard_streams();
  std::vector<std::string> words =
      platform::arguments_in_utf8({given, static_cast<std::size_t>(count)});
  std::vector<char*> argv(words.size());
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  const auto argc = static_cast<int>(argv.size());
  platform::catch_exits_of_drivers();
  int status = kExitDone;
  const int failure = run_command_line("residuum", argc, argv.data(), [&](CLI::App& app) {
    app.description(
        "Tests Mersenne numbers, verifies Collatz ranges and searches Minecraft bedrock, alone or "
        "under BOINC.");
    app.footer(kExamples + 1);
    add_run(app, status);
    for (const Kind& kind : kinds()) add_shortcut(app, kind, status);
    app.add_subcommand("devices", "List the devices that --device can name")
        ->callback(print_devices);
    add_verify(app, status);
    add_fold(app);
    add_gimps(app, status);
    add_selftest(app, status);
    add_bench(app);
    add_tune(app);
    add_kernels(app);
    add_limits(app, status);
    app.callback([&app] {
      if (app.get_subcommands().empty()) throw InputError("no command was given\n\n" + app.help());
    });
    run_if_boinc_task(app, argv);
  });
  if (failure != kExitDone) status = failure;
  if (argc == 1 && platform::has_window_to_itself()) explain_double_click();
  platform::prepare_exit(status);
  return status;
}

}  // namespace residuum
