#include "server/installing/site_files.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/errors.hpp"
#include "core/mersenne/number.hpp"
#include "core/platform/files.hpp"
#include "server/common/embedded.hpp"
#include "server/report/statements.hpp"
#include "server/site/page.hpp"
#include "server/site/publisher.hpp"

namespace residuum::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* kEveryPagesSettings = "html/project/project.inc";
constexpr std::string_view kRequireLogs = "require_once __DIR__ . '/residuum_logs.inc';\n";

// Puts the lines after the first that holds the mark. Returns whether there is one.
bool add_lines(const Project& project, const fs::path& file, std::string_view mark,
               std::string_view lines, Changes& changes) {
  std::string text = text_of(platform::read_file(project.folder() / file));
  const std::size_t end = text.find('\n', text.find(mark));
  if (end == std::string::npos) return false;
  changes.write(file, text.insert(end + 1, lines));
  return true;
}

bool holds(const Project& project, const fs::path& file, std::string_view text) {
  return text_of(platform::read_file(project.folder() / file)).find(text) != std::string::npos;
}

std::string facts_for_pages() {
  Json bases;
  for (const Basis basis : {Basis::kAgreed, Basis::kWitnessed, Basis::kTrusted, Basis::kProved})
    bases[std::string(name_of(basis))] = meaning_of(basis);
  return to_text({{"searches", parse_own_json(config_file("site/searches.json"))},
                  {"bases", bases},
                  {"known_primes", mersenne::known_prime_exponents()}});
}

}  // namespace

void add_site(Project& project, Changes& changes) {
  if (!has_site_tables(project))
    changes.add("add the site's tables to the database", [&] { add_site_tables(project); });
  if (!fs::exists(project.folder() / kEveryPagesSettings)) return;
  for (const fs::path file :
       {"project/residuum_site.inc", "project/residuum_logs.inc", "user/residuum_leaders.php",
        "user/residuum_volunteer.php", "user/residuum_exponent.php", "user/residuum_badge.svg"})
    changes.write("html" / file, std::string(config_file("site/" + file.filename().string())));
  changes.write("html/project/residuum_page.html", page_of(project, "{title}", "{body}"));
  changes.write("html/project/residuum_facts.json", facts_for_pages());
  if (!holds(project, kEveryPagesSettings, kRequireLogs) &&
      !add_lines(project, kEveryPagesSettings, "<?php", kRequireLogs, changes))
    throw InputError(fmt::format("{} has no line with <?php", kEveryPagesSettings));
  // It is not XML: BOINC fills in its tags, and its addresses have bare ampersands.
  if (fs::exists(project.folder() / "gui_urls.xml") && !holds(project, "gui_urls.xml", "residuum"))
    add_lines(project, "gui_urls.xml", "<gui_urls>", config_file("site/gui_urls.xml"), changes);
}

bool hides_answers(const Project& project) {
  return !fs::exists(project.folder() / kEveryPagesSettings) ||
         holds(project, kEveryPagesSettings, kRequireLogs);
}

}  // namespace residuum::server
