// Plan classes say what a host needs in order to be sent an app version.
#pragma once

#include <nlohmann/json.hpp>
#include "core/base/json.hpp"
#include "server/installing/platforms.hpp"
#include "server/ledger/terms.hpp"

namespace residuum::server {

struct PlanClass {
  std::string name;
  Json elements;
};

std::vector<PlanClass> plan_classes_of(const App& app, const Platform& platform);

}  // namespace residuum::server
