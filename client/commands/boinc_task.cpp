#include "client/commands/boinc_task.hpp"

#include "client/commands/options.hpp"
#include "client/frontends/boinc/boinc.hpp"

namespace residuum {
namespace {

BoincOptions options_in(std::span<char*> words) {
  BoincOptions options;
  CLI::App app;
  app.option_defaults()->take_last();
  add_compute_options(app, options.compute);
  add_limit_options(app, options.compute);
  add_fast_option(app, options.compute);
  // A task takes any number, and uses no more than it can.
  app.remove_option(app.get_option("--threads"));
  app.add_option("--nthreads,--threads", options.compute.threads)->check(CLI::PositiveNumber);
  app.add_option("--trickle-seconds", options.trickle_seconds)->check(CLI::PositiveNumber);
  // The client decides these two.
  TerminalOptions ignored;
  add_checkpoint_options(app, ignored);
  try {
    app.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
  return options;
}

bool is_command(const CLI::App& commands, const std::string& word) {
  const auto is_named = [&](const CLI::App* command) { return command->check_name(word); };
  return !commands.get_subcommands(is_named).empty() ||
         commands.get_option_no_throw(word) != nullptr;
}

}  // namespace

void run_if_boinc_task(const CLI::App& commands, std::span<char*> words) {
  const auto arguments = words.subspan(1);
  const auto command =
      std::ranges::find_if(arguments, [&](const char* word) { return is_command(commands, word); });
  const bool begins_with_option = !arguments.empty() && arguments.front()[0] == '-';
  if (command != arguments.end()) {
    if (command == arguments.begin() || !begins_with_option) return;
    throw InputError(fmt::format("{} goes after the command, not before it", arguments.front()));
  }
  // Without a client, any other word is more likely a misspelt command.
  if (has_boinc_client() || (is_in_boinc_slot() && (arguments.empty() || begins_with_option))) {
    run_under_boinc([words] { return options_in(words); });
  }
}

}  // namespace residuum
