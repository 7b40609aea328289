// The report's plots. They stretch to any width, so their labels are HTML and not part of the SVG.
#pragma once

#include <set>

#include "server/ledger/coverage.hpp"

namespace residuum::server {

// `under_way` names the jobs that someone has been sent.
std::string coverage_plot(const Coverage& coverage, const std::set<std::string>& under_way);
// `first_day` counts days from 1970.
std::string daily_plot(std::string_view title, std::int64_t first_day,
                       const std::vector<double>& values);
// The shares are evenly spaced in time, and the last is the highest.
std::string history_plot(std::int64_t first_time, std::int64_t last_time,
                         const std::vector<double>& shares);
std::string picture_figure(const Picture& picture, const std::string& caption_html);

}  // namespace residuum::server
