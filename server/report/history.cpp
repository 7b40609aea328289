#include "server/report/history.hpp"

#include "server/common/figures.hpp"
#include "server/common/log.hpp"
#include "server/ledger/finished_jobs.hpp"
#include "server/report/plots.hpp"

namespace residuum::server {
namespace {

using Hours = std::map<std::int64_t, Throughput>;

constexpr std::int64_t kHour = 3600;

Throughput total_since(const Hours& hours, std::int64_t time) {
  Throughput total;
  for (auto hour = hours.lower_bound(time); hour != hours.end(); ++hour) {
    total.credit += hour->second.credit;
    total.jobs += hour->second.jobs;
  }
  return total;
}

// A job's credit is the measure of its share in the work done.
double share_since(const Hours& hours, std::int64_t time, const Coverage& coverage) {
  const double all = total_since(hours, 0).credit;
  return all > 0 ? coverage.share_done * total_since(hours, time).credit / all : 0;
}

std::string expected_end(double days_left) {
  constexpr double kYear = 365.25;
  if (days_left > 10 * kYear) return fmt::format("in about {} years", rounded(days_left / kYear));
  return "on " + utc_date(now() + static_cast<std::int64_t>(days_left * kDay));
}

std::string outlook(const Hours& hours, const Coverage& coverage) {
  if (coverage.standing() != "running") return "";
  const std::int64_t since = std::max(hours.begin()->first, now() - 7 * kDay);
  const double days = static_cast<double>(std::max(now() - since, kHour)) / kDay;
  const double daily_share = share_since(hours, since, coverage) / days;
  if (daily_share <= 0) return "<p>No job was finished in the last week.</p>";
  return fmt::format(
      "<p>Lately {} jobs a day, or {}% of the whole. At that rate it ends <strong>{}</strong>.</p>",
      rounded(total_since(hours, since).jobs / days), rounded(100 * daily_share),
      expected_end((1 - coverage.share_done) / daily_share));
}

}  // namespace

std::string history_section(Ledger& ledger, const Coverage& coverage) {
  constexpr std::int64_t kSteps = 100;
  const Hours hours = hourly_throughput(ledger, coverage.campaign.id);
  if (hours.empty() || coverage.share_done == 0) return "";
  const std::int64_t first = hours.begin()->first;
  const std::int64_t last =
      (coverage.standing() == "finished" ? hours.rbegin()->first : now()) + kHour;
  if (last - first < kDay) return outlook(hours, coverage);
  std::vector<double> shares;
  for (std::int64_t step = 0; step <= kSteps; ++step) {
    shares.push_back(coverage.share_done -
                     share_since(hours, first + (last - first) * step / kSteps, coverage));
  }
  return history_plot(first, last - kHour, shares) + outlook(hours, coverage);
}

}  // namespace residuum::server
