#include "server/report/sections.hpp"

#include <fmt/format.h>

#include "server/common/log.hpp"
#include "server/ledger/finished_jobs.hpp"
#include "server/ledger/records.hpp"
#include "server/report/history.hpp"
#include "server/report/html.hpp"
#include "server/report/plots.hpp"
#include "server/report/statements.hpp"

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

}  // namespace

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

}  // namespace residuum::server
