// The `residuum-admin` of the tarball, for clusters. It has only the commands that need no project.
#include "core/platform/command_line.hpp"
#include "server/commands/batch_commands.hpp"

int main(int argc, char** argv) {
  using namespace residuum;
  int status = kExitDone;
  const int failure = run_command_line("residuum-admin", argc, argv, [&](CLI::App& app) {
    app.description("Runs Residuum's campaigns on a cluster.");
    app.require_subcommand(1);
    server::add_batch_commands(app, status);
    app.footer("The commands for a BOINC project are in the Debian package residuum-admin.");
  });
  return failure != kExitDone ? failure : status;
}
