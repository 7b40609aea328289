#include "server/report/plots.hpp"

#include <fmt/format.h>

#include <cmath>

#include "server/common/figures.hpp"
#include "server/common/log.hpp"

namespace residuum::server {
namespace {

std::string svg(std::string_view style, std::size_t width, std::string_view label,
                const std::string& shapes) {
  return fmt::format(
      R"(<svg class="{}" viewBox="0 0 {} 1" preserveAspectRatio="none" role="img" aria-label="{}">{}</svg>)",
      style, width, label, shapes);
}

// Heights count from the bottom, as shares of the plot's.
std::string bar(std::string_view style, double left, double width, double bottom, double height,
                const std::string& tip = "") {
  if (height < 1e-9) return "";  // Or what rounding leaves of none.
  return fmt::format(
      R"(<rect class="{}" x="{}" width="{}" y="{:.4f}" height="{:.4f}"><title>{}</title></rect>)",
      style, left, width, 1 - bottom - height, height, tip);
}

std::string dated_figure(const std::string& caption, const std::string& plot,
                         const std::string& first_date, const std::string& last_date) {
  return fmt::format(
      "<figure><figcaption>{}</figcaption>{}"
      "<div class=\"axis\"><small>{}</small><small>{}</small></div></figure>\n",
      caption, plot, first_date, last_date);
}

}  // namespace

// A fixed number of columns, each filled by the shares of its stretch, keeps the page small.
std::string coverage_plot(const Coverage& coverage, const std::set<std::string>& under_way) {
  const Campaign& campaign = coverage.campaign;
  constexpr std::size_t kColumns = 200;
  const auto spread = [&](std::int64_t first, std::int64_t stop, std::vector<double>& columns) {
    const double left =
        kColumns * (static_cast<double>(first) / static_cast<double>(campaign.span));
    const double right =
        kColumns * (static_cast<double>(stop) / static_cast<double>(campaign.span));
    for (auto i = static_cast<std::size_t>(left); i < kColumns && static_cast<double>(i) < right;
         ++i) {
      columns[i] +=
          std::min(right, static_cast<double>(i + 1)) - std::max(left, static_cast<double>(i));
    }
  };
  std::vector<double> reached(kColumns);
  std::vector<double> open(kColumns);
  std::vector<double> gaps(kColumns);
  std::vector<double> unsent(kColumns);
  spread(0, campaign.cursor, reached);
  for (const Hole& hole : coverage.holes) {
    // Positions after the last job hold no work, and go with that job.
    const std::int64_t stop = hole.stop == coverage.jobs_stop ? campaign.cursor : hole.stop;
    const bool is_open = hole.is_withheld || under_way.contains(hole.job);
    spread(hole.first, stop, hole.is_gap() ? gaps : is_open ? open : unsent);
  }
  std::string shapes;
  for (std::size_t i = 0; i < kColumns; ++i) {
    const auto left = static_cast<double>(i);
    const double done = reached[i] - open[i] - gaps[i] - unsent[i];
    shapes += bar("done", left, 1, 0, done) + bar("open", left, 1, done, open[i]) +
              bar("gap", left, 1, done + open[i], gaps[i]);
  }
  return svg("coverage", kColumns, "The verified parts of the range", shapes);
}

std::string daily_plot(std::string_view title, std::int64_t first_day,
                       const std::vector<double>& values) {
  const double most = std::ranges::max(values);
  const auto date = [&](std::size_t i) {
    return utc_date((first_day + static_cast<std::int64_t>(i)) * kDay);
  };
  std::string shapes;
  for (std::size_t i = 0; i < values.size() && most > 0; ++i) {
    shapes += bar("done", static_cast<double>(i) + 0.125, 0.75, 0, values[i] / most,
                  fmt::format("{}: {}", date(i), rounded(values[i])));
  }
  return dated_figure(fmt::format("{} <small>best day: {}</small>", title, rounded(most)),
                      svg("daily", values.size(), title, shapes), date(0), date(values.size() - 1));
}

std::string history_plot(std::int64_t first_time, std::int64_t last_time,
                         const std::vector<double>& shares) {
  std::string path = "M0 1";
  for (std::size_t i = 0; i < shares.size(); ++i)
    path += fmt::format("L{} {:.4f}", i, 1 - shares[i] / shares.back());
  return dated_figure(fmt::format("<small>The work done over time, up to {}%</small>",
                                  rounded(100 * shares.back())),
                      svg("history", shares.size() - 1, "The work done over time",
                          fmt::format(R"(<path class="done" d="{}V1z"/>)", path)),
                      utc_date(first_time), utc_date(last_time));
}

std::string picture_figure(const Picture& picture, const std::string& caption_html) {
  const auto outline = [&](Cell wanted) {
    std::string path;
    for (std::size_t y = 0; y < picture.size(); ++y) {
      for (std::size_t x = 0; x < picture[y].size(); ++x) {
        if (picture[y][x] == wanted) path += fmt::format("M{} {}h1v1h-1z", x, y);
      }
    }
    return path;
  };
  return fmt::format(
      R"(<figure><svg viewBox="0 0 {0} {1}" role="img" aria-label="{2}"><path class="other" d="{3}"/>)"
      R"(<path class="done" d="{4}"/></svg><figcaption>{2}</figcaption></figure>{5})",
      picture.at(0).size(), picture.size(), caption_html, outline(Cell::kOther),
      outline(Cell::kSubject), '\n');
}

}  // namespace residuum::server
