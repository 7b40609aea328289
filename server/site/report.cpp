#include "server/site/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/platform/files.hpp"
#include "server/boinc/accounts.hpp"
#include "server/boinc/workunits.hpp"
#include "server/common/embedded.hpp"
#include "server/common/log.hpp"
#include "server/ledger/discoveries.hpp"
#include "server/ledger/terms.hpp"
#include "server/report/sections.hpp"
#include "server/report/statements.hpp"
#include "server/site/page.hpp"

namespace residuum::server {
namespace {

std::string search_sections(Project& project) {
  const std::vector<Coverage> all = coverage_of_campaigns(project.ledger(), Audience::kPublic);
  const std::set<std::string> under_way = jobs_under_way(project);
  std::string html;
  for (const Json& search : parse_own_json(config_file("site/searches.json"))) {
    std::string campaigns;
    for (const Coverage& coverage : all) {
      if (coverage.campaign.state != "cancelled" &&
          search_of(coverage.campaign.kind_name()) == search.at("name").get<std::string>())
        campaigns += campaign_section(project.ledger(), coverage, all, under_way);
    }
    html +=
        fmt::format("<h2>{}</h2>\n<p>{}</p>\n{}\n", search.at("title").get<std::string>(),
                    search.at("about").get<std::string>(),
                    campaigns.empty() ? "<p><small>No campaign has started yet.</small></p>"
                                      : std::string(asset_file("report/legend.html")) + campaigns);
  }
  return html;
}

std::string discoveries_section(Project& project) {
  Accounts accounts(project);
  const auto name = [&](Id user) -> std::string {
    const std::string& known = accounts.name_of(user);
    if (known.empty()) return "a former volunteer";
    if (accounts.is_hidden(user)) return "an anonymous volunteer";
    return fmt::format(R"(<a href="residuum_volunteer.php?id={}"><bdi>{}</bdi></a>)", user,
                       escaped(known));
  };
  std::string html;
  for (const Discovery& discovery : all_discoveries(project.ledger())) {
    if (!discovery.is_public()) continue;
    html += fmt::format("<article><h3>{}</h3><p>Found on {} by {}{}. It is {}.</p></article>\n",
                        escaped(discovery.what), utc_date(discovery.found_at),
                        discovery.finder ? name(*discovery.finder) : "the project",
                        discovery.confirmer ? ", and matched by " + name(*discovery.confirmer) : "",
                        meaning_of(discovery.basis));
  }
  return html.empty() ? "<p>None has been announced yet.</p>" : html;
}

}  // namespace

void write_report(Project& project, const std::optional<std::filesystem::path>& file) {
  const std::string page =
      page_of(project, "Progress",
              fmt::format(fmt::runtime(asset_file("site/report.html")),
                          fmt::arg("time", fmt::format("{:%F %R} UTC", fmt::gmtime(now()))),
                          fmt::arg("url", escaped(project.option("master_url"))),
                          fmt::arg("discoveries", discoveries_section(project)),
                          fmt::arg("searches", search_sections(project)),
                          fmt::arg("throughput", throughput_section(project.ledger()))));
  const std::filesystem::path path = file.value_or(project.folder() / "html/user/residuum.html");
  platform::write_durably(path, bytes_of(page));
  fmt::print("Wrote {}\n", path.string());
}

}  // namespace residuum::server
