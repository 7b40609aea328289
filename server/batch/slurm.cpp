#include "server/batch/slurm.hpp"

#include <fmt/format.h>

#include <regex>
#include <set>

#include "core/base/errors.hpp"
#include "core/platform/child.hpp"
#include "core/platform/files.hpp"
#include "server/common/embedded.hpp"

namespace residuum::server {
namespace {

// In a line for sbatch, which has quoting of its own.
std::string slurm_line(std::string_view option, const std::string& value) {
  if (value.empty()) return "";
  return fmt::format("#SBATCH --{}=\"{}\"\n", option,
                     std::regex_replace(value, std::regex(R"(["\\])"), R"(\$&)"));
}

// Such as 0-4,7.
std::string as_ranges(const std::set<Unit>& numbers) {
  std::vector<std::string> ranges;
  for (const Unit first : numbers) {
    if (first > 0 && numbers.contains(first - 1)) continue;
    Unit last = first;
    while (numbers.contains(last + 1)) ++last;
    ranges.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
  }
  return fmt::format("{}", fmt::join(ranges, ","));
}

}  // namespace

void check_fit_for_slurm(const std::filesystem::path& folder, const SlurmOptions& options) {
  for (const std::string& text :
       {std::filesystem::weakly_canonical(std::filesystem::absolute(folder)).string(),
        options.partition, options.account}) {
    if (std::ranges::any_of(text, [](unsigned char c) { return c < ' '; }))
      throw InputError(fmt::format("Slurm cannot take the control character in {}", excerpt(text)));
  }
}

void write_script(const Batch& batch, const SlurmOptions& options) {
  namespace fs = std::filesystem;
  const std::string_view script = asset_file("batch/run.sbatch");
  const std::size_t second_line = script.find('\n') + 1;
  std::string text(script.substr(0, second_line));
  text += slurm_line("job-name", batch.name()) + slurm_line("partition", options.partition) +
          slurm_line("account", options.account) + slurm_line("chdir", batch.folder) +
          slurm_line("gres", options.wants_gpu ? "gpu:1" : "");
  text += fmt::format(
      "#SBATCH --array=0-{}\n#SBATCH --nodes=1 --ntasks=1 --cpus-per-task={}\n"
      "#SBATCH --requeue --signal=B:USR1@120\n#SBATCH --output=logs/%a.log --open-mode=append\n"
      "folder={}\nworker={}\nunits={}\ntasks={}\n",
      batch.plan.tasks - 1, options.cores, in_quotes(batch.folder),
      in_quotes(platform::own_path().replace_filename("residuum")), batch.plan.size(),
      batch.plan.tasks);
  text += script.substr(second_line);
  platform::write_durably(batch.script_path(), bytes_of(text));
  // For whoever may read it.
  const auto readers = fs::status(batch.script_path()).permissions() &
                       (fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read);
  fs::permissions(batch.script_path(), static_cast<fs::perms>(static_cast<unsigned>(readers) >> 2),
                  fs::perm_options::add);
}

std::string in_quotes(const std::string& word) {
  if (word.find_first_not_of(
          "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-") ==
      std::string::npos)
    return word;
  return "'" + std::regex_replace(word, std::regex("'"), R"('\'')") + "'";
}

std::string sbatch_command(const Batch& batch, const std::vector<Unit>& units) {
  std::set<Unit> tasks;
  for (const Unit unit : units) tasks.insert(unit % batch.plan.tasks);
  return fmt::format("sbatch --array={} --chdir={} {}", as_ranges(tasks), in_quotes(batch.folder),
                     in_quotes(batch.script_path()));
}

}  // namespace residuum::server
