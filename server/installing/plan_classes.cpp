#include "server/installing/plan_classes.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "server/common/embedded.hpp"

namespace residuum::server {

std::vector<PlanClass> plan_classes_of(const App& app, const Platform& platform) {
  const Json parts = parse_own_json(config_file("plan_classes.json"));
  std::vector<PlanClass> classes;
  if (app.runs_on_cpus)
    classes.push_back({fmt::format("{}cpu", platform.class_prefix), parts.at("cpu")});
  if (!platform.has_gpu_versions) return classes;
  for (const auto& vendor : parts.at("vendors").items()) {
    Json elements = vendor.value();
    elements.update(parts.at("gpu"));
    elements.update(parts.at("needs").at(app.needs));
    // The client reads "opencl" and the vendor from the name.
    classes.push_back(
        {fmt::format("{}opencl_{}_{}", platform.class_prefix, vendor.key(), app.needs), elements});
  }
  return classes;
}

}  // namespace residuum::server
