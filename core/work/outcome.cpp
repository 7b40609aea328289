#include "core/work/outcome.hpp"

#include <nlohmann/json.hpp>

#include "core/base/digest.hpp"

namespace residuum {
namespace {

Json with_sorted_names(Json value) {
  if (!value.is_structured()) return value;
  for (Json& entry : value) entry = with_sorted_names(std::move(entry));
  if (value.is_array()) return value;
  const std::map<std::string, Json> sorted(value.get_ref<Json::object_t&>().begin(),
                                           value.get_ref<Json::object_t&>().end());
  return Json::object_t(sorted.begin(), sorted.end());
}

}  // namespace

// Ledgers hold digests, so this is part of their format.
std::string Outcome::digest() const {
  return fingerprint(to_line(with_sorted_names(essence().json())));
}

}  // namespace residuum
