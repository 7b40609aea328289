#include "server/commands/campaign_options.hpp"

#include "core/base/typed.hpp"
#include "core/work/kind.hpp"

namespace residuum::server {

void add_campaign_options(CLI::App& command, CampaignRequest& request) {
  // NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of CLI11's callback.
  const auto add_field = [&](const std::string& option, const std::string& field,
                             std::string_view help, std::string (*spell)(std::string_view)) {
    return command.add_option_function<std::string>(
        option,
        [&, field, spell](const std::string& value) { request.fields[field] = spell(value); },
        std::string(help));
  };
  add_field("KIND", "kind", "As in a work unit", in_lower_case)->required();
  // NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
  auto* from =
      command.add_option("--from", request.from, "The first position, such as an exponent");
  auto* to = command.add_option("--to", request.to, "The last");
  auto* list = command.add_option("--list", request.list, "A list or table of positions");
  list->excludes(from, to);
  command
      .add_option("--from-start", request.from_start, "For collatz: the first start, such as 2^71")
      ->excludes(from, to, list);
  command.add_option("--to-start", request.to_start, "The last, such as 2^71+2^60")
      ->excludes(from, to, list);
  command.add_flag("--dry-run", request.dry_run,
                   "Only say how many jobs, and how much time and disk");
  command.add_option("--exclude", request.exclusions, "A list or table of exponents to leave out");
  command.add_flag_callback(
      "--factor-first", [&] { request.fields["factor_first"] = "true"; },
      "Test only the exponents for which trial and P-1 find no factor; --bits-to 0 skips trial");
  command
      .add_option("--seconds", request.job_seconds,
                  "Cut a range of tasks or tiles, or a sweep, into jobs of up to this time on an "
                  "H100; default: 150")
      ->check(CLI::Range(0.0, 1e7));
  for (const Kind& kind : kinds()) {
    for (const Parameter& parameter : kind.parameters) {
      if (std::ranges::count(kind.positions, parameter.field) > 0 ||
          command.get_option_no_throw(parameter.flag()) != nullptr)
        continue;
      add_field(parameter.flag(), std::string(parameter.field), parameter.help, in_plain_digits)
          ->type_name("N");
    }
  }
  command.get_option("--proof-power")
      ->description(
          "For prp: 1 to 13, or 0 for replicas in place of proofs; default: by the exponent");
}

}  // namespace residuum::server
