// The command line of `residuum-admin`.
#include "core/command_line.hpp"
#include "core/result.hpp"

namespace residuum {
namespace {

constexpr int kExitDifferent = 1;

// BOINC's validator passes whatever strangers uploaded, so a file that is no result is a
// difference. Only a file that is not there is the caller's mistake.
int compare(const std::string& first, const std::string& second) {
  std::optional<std::string> difference;
  try {
    difference = first_difference(Result::read(first), Result::read(second));
  } catch (const InputError& error) {
    difference = error.what();
  }
  fmt::print("{}\n", difference ? "different: " + *difference : "same work and same outcome");
  return difference ? kExitDifferent : kExitDone;
}

void add_compare(CLI::App& app, int& status) {
  auto* command = app.add_subcommand(
      "compare", "Exit 0 if two results have the same work and outcome, else 1 and the difference");
  const auto files = std::make_shared<std::vector<std::string>>();
  command->add_option("RESULT", *files, "Two result files")
      ->required()
      ->expected(2)
      ->check(CLI::ExistingFile.description(""))
      ->type_name("");
  command->callback([&status, files] { status = compare(files->at(0), files->at(1)); });
}

}  // namespace
}  // namespace residuum

int main(int argc, char** argv) {
  using namespace residuum;
  int status = kExitDone;
  const int failure = run_command_line("residuum-admin", argc, argv, [&](CLI::App& app) {
    app.description("Tools for the admins of a Residuum project.");
    app.footer("Example:\n  residuum-admin compare first.json second.json");
    app.require_subcommand(1);
    add_compare(app, status);
  });
  return failure != kExitDone ? failure : status;
}
