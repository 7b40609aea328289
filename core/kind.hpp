// The Kind seam: what the worker and the server both know about a kind of work.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/fields.hpp"
#include "core/json.hpp"

namespace residuum {

// How much there is to do, in the unit that a person would count.
struct Extent {
  double amount = 0;
  std::string_view unit;
};

// The mathematical content of one work unit.
class Work {
 public:
  virtual ~Work() = default;

  // With defaults filled in, in the one spelling that results use.
  virtual Json fields() const = 0;
  virtual std::string title() const = 0;
  virtual Extent extent() const = 0;
  virtual std::string summarise(const Json& outcome) const = 0;
};

// A field that the kind's shortcut command takes. A required one is given by position.
struct Parameter {
  std::string_view field;
  std::string_view help;
  bool required = false;
};

struct Kind {
  std::string_view name;
  std::string_view purpose;
  std::vector<Parameter> parameters;
  std::shared_ptr<const Work> (*parse)(Fields& fields);
};

std::span<const Kind> kinds();

}  // namespace residuum
