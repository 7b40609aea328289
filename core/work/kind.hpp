// The Kind seam: what the worker and the server both know about a kind of work.
#pragma once

#include <algorithm>
#include <span>

#include "core/work/search_space.hpp"

namespace residuum {

// A field that the kind's shortcut command takes. A required one is given by position.
struct Parameter {
  std::string_view field;
  std::string_view help;
  bool required = false;
  bool is_list = false;  // Its commas part numbers, and not thousands.

  std::string flag() const {
    std::string name = "--" + std::string(field);
    std::ranges::replace(name, '_', '-');
    return name;
  }
};

// An option of the shortcut command that answers at once, in place of any work.
struct Query {
  std::string_view flag;
  std::vector<std::string_view> values;
  std::string_view help;
  std::string (*answer)(const std::vector<std::string>& values);  // Throws InputError.
};

struct Kind {
  std::string_view name;
  std::string_view purpose;
  std::vector<Parameter> parameters;
  std::vector<std::string_view> positions;  // The fields that a campaign fills in for each job.
  WorkPtr (*parse)(Fields& fields);
  // Takes the fields that all the work of a campaign shares. Throws InputError.
  std::unique_ptr<SearchSpace> (*search_space)(const Fields& shared);
  std::optional<Query> query = std::nullopt;
  // For the shortcut command and for new campaigns: fills in fields whose default in a work unit,
  // which can never change, is not the best choice. Throws InputError.
  Fields (*with_best_defaults)(const Fields& fields) = [](const Fields& fields) { return fields; };
  // Fills in what only a new campaign asks for by default.
  Fields (*with_campaign_defaults)(const Fields& fields) = [](const Fields& fields) {
    return fields;
  };
  // Where a field says into how many jobs the work is cut: fills it in, for jobs of up to that
  // time.
  Fields (*with_job_time)(const Fields& fields, double gpu_seconds) =
      [](const Fields& fields, double /*gpu_seconds*/) { return fields; };
};

template <typename SomeWork>
WorkPtr parse_work(Fields& fields) {
  return std::make_shared<SomeWork>(fields);
}

// core/kinds.cpp lists them.
std::span<const Kind> kinds();
// Throws InputError.
const Kind& find_kind(const std::optional<std::string>& name);

}  // namespace residuum
