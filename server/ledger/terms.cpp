#include "server/ledger/terms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/errors.hpp"
#include "server/common/embedded.hpp"
#include "server/common/log.hpp"

#include "core/work/search_space.hpp"

namespace residuum::server {
namespace {

// Kinds share apps, since BOINC's feeder has room for few.
const App& app_for(std::string_view kind, bool is_short) {
  static const std::vector<App> all = apps();
  for (const App& app : all) {
    if (app.runs_on_cpus == is_short && std::ranges::count(app.kinds, kind) > 0) return app;
  }
  throw std::logic_error("a kind has no app");
}

}  // namespace

Terms terms_for(const WorkUnit& unit) {
  constexpr double kOperationsPerCpuSecond = 5e9;
  constexpr double kStartUpSeconds = 10;
  // BOINC's unit: 200 for a day of 10^9 operations a second.
  constexpr double kCreditPerOperation = 200 / 1e9 / kDay;
  // No host is rated this fast, so the deadline comes before the bound on operations.
  constexpr double kFastestRating = 1e15;

  const Cost cost = unit.work().cost();
  const bool is_short = cost.cpu_seconds <= kMaxShortCpuSeconds;
  const double operations = (cost.plain_seconds + kStartUpSeconds) * kOperationsPerCpuSecond;
  // A GPU with a fiftieth of the speed, or a CPU with half of it, running half of the time.
  const double slow_seconds = std::max(100 * cost.gpu_seconds, is_short ? 4 * cost.cpu_seconds : 0);
  const double deadline = std::min<double>(7 * kDay + slow_seconds, 180 * kDay);
  return {.app = app_for(unit.kind_name(), is_short).name,
          .operations = operations,
          .max_operations = std::max(3 * deadline * kFastestRating, 100 * operations),
          .memory_bytes = cost.memory_bytes,
          .disk_bytes = cost.disk_bytes,
          .deadline_seconds = static_cast<std::int64_t>(deadline),
          .credit = operations * kCreditPerOperation};
}

std::string job_name(const WorkUnit& unit, std::uint64_t tag) {
  return fmt::format("{}-{}-{:012x}", unit.kind_name(), unit.work().slug(), tag >> 16);
}

void refuse_if_it_needs_input(const WorkUnit& unit) {
  if (unit.work().input_bytes() > 0)
    throw InputError("work with a start value cannot be issued by hand");
}

std::vector<App> apps() {
  std::vector<App> all;
  for (const Json& app : parse_own_json(config_file("apps.json"))) {
    all.push_back({app.at("name"), app.at("title"), app.at("needs"), app.at("cpus"),
                   app.at("kinds"), app.at("search")});
  }
  return all;
}

const std::string& search_of(std::string_view kind) {
  return app_for(kind, true).search;
}

}  // namespace residuum::server
