#include "server/site/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/integer.hpp"
#include "core/platform/files.hpp"
#include "server/boinc/accounts.hpp"
#include "server/boinc/workunits.hpp"
#include "server/common/embedded.hpp"
#include "server/common/log.hpp"
#include "server/ledger/discoveries.hpp"
#include "server/ledger/finished_jobs.hpp"
#include "server/ledger/records.hpp"
#include "server/ledger/terms.hpp"
#include "server/recording/statements.hpp"
#include "server/site/history.hpp"
#include "server/site/page.hpp"
#include "server/site/plots.hpp"

namespace residuum::server {
namespace {

// For the title of what a campaign has found.
const char* unless_whole(const Campaign& campaign, const Coverage& coverage, bool is_partial) {
  const Bounds all = campaign.search_space()->bounds();
  const bool is_whole = !is_partial && !campaign.is_list && campaign.origin == all.min &&
                        coverage.verified_stop == campaign.span &&
                        campaign.positions(0, campaign.span).max == all.max;
  return is_whole ? "" : ", among the results so far";
}

std::string records_table(Ledger& ledger, const Campaign& campaign, const Coverage& coverage) {
  const auto title = campaign.search_space()->records_title();
  if (!title) return "";
  const Records records = records_of(ledger, campaign);
  if (records.heights.empty()) return "";
  std::string rows;
  for (const auto& [position, height] : records.heights) {
    rows += fmt::format("<tr><td>{}</td><td>{}</td></tr>\n", position.get_str(), height.get_str());
  }
  return fmt::format(
      "\n<table><caption>{}{}</caption><tr><th>Start</th><th>Peak</th></tr>\n{}</table>", *title,
      unless_whole(campaign, coverage, records.is_partial), rows);
}

std::string gallery_figures(Ledger& ledger, const Campaign& campaign, const Coverage& coverage) {
  constexpr std::size_t kMaxShown = 12;
  const auto title = campaign.search_space()->gallery_title();
  if (!title) return "";
  const Gallery gallery = gallery_of(ledger, campaign, kMaxShown);
  if (gallery.exhibits.empty()) return "";
  std::string figures;
  for (const Exhibit& exhibit : gallery.exhibits) {
    figures += picture_figure(exhibit.picture, escaped(exhibit.caption));
  }
  return fmt::format("\n<p>{}{}:</p>\n<div class=\"gallery\">\n{}</div>", *title,
                     unless_whole(campaign, coverage, gallery.is_partial), figures);
}

std::string campaign_section(Ledger& ledger, const Coverage& coverage,
                             const std::vector<Coverage>& all,
                             const std::set<std::string>& under_way) {
  const Campaign& campaign = coverage.campaign;
  const std::string verified =
      coverage.verified_stop == 0
          ? "<strong>nothing yet</strong>."
          : fmt::format("<strong>{}</strong> ({}). {}", range_of(campaign, coverage.verified_stop),
                        meaning_of(coverage.basis), escaped(statement_of(coverage, all)));
  return fmt::format(
      "<article><h3>{} <small>{}, {}</small></h3>\n<p>{:.2f}% of the work on the {}. Jobs done: "
      "{}.</p>\n{}\n<p>Verified without a gap: {}</p>\n{}{}</article>\n",
      escaped(campaign.name), escaped(campaign.kind_name()), coverage.standing(),
      100 * coverage.share_done, range_of(campaign, campaign.span),
      with_commas(std::to_string(coverage.jobs_done())), coverage_plot(coverage, under_way),
      verified, history_section(ledger, coverage),
      records_table(ledger, campaign, coverage) + gallery_figures(ledger, campaign, coverage));
}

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
                                      : std::string(asset_file("site/legend.html")) + campaigns);
  }
  return html;
}

std::string throughput_section(Ledger& ledger) {
  constexpr std::int64_t kDays = 60;
  const std::int64_t first_day = now() / kDay - kDays + 1;
  std::vector<double> credit;
  std::vector<double> jobs;
  for (std::int64_t day = first_day; day < first_day + kDays; ++day) {
    const Throughput done = throughput_between(ledger, day * kDay, (day + 1) * kDay);
    credit.push_back(done.credit);
    jobs.push_back(done.jobs);
  }
  return daily_plot("Work verified each day, in credits", first_day, credit) +
         daily_plot("Jobs verified each day", first_day, jobs);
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
