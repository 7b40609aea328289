// The report's plots. They stretch to any width, so their labels are HTML and not part of the SVG.
#pragma once

#include "server/ledger/campaigns.hpp"

namespace residuum::server {

std::string coverage_plot(const Campaign& campaign, const Coverage& coverage);
// `first_day` counts days from 1970.
std::string daily_plot(std::string_view title, std::int64_t first_day,
                       const std::vector<double>& values);

}  // namespace residuum::server
