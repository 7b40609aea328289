// The mathematical content of one work unit.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/work/cost.hpp"
#include "core/work/outcome.hpp"

namespace residuum {

class Work;
using WorkPtr = std::shared_ptr<const Work>;

class Work {
 public:
  virtual ~Work() = default;

  virtual std::string_view kind_name() const = 0;
  // With defaults filled in, in the one spelling that results use.
  virtual void write(FieldWriter& out) const = 0;
  virtual std::string title() const = 0;
  // For job names: letters, digits and hyphens.
  virtual std::string slug() const = 0;
  virtual Extent extent() const = 0;
  virtual Cost cost() const = 0;
  // Binary files beside the JSON: one that the work needs, and one that its result may bring.
  virtual std::size_t input_bytes() const { return 0; }
  virtual std::size_t max_proof_bytes() const { return 0; }

  // Throws InputError if it is malformed, but does not check it.
  virtual OutcomePtr read_outcome(Fields fields) const = 0;

  // A search is tested by the same work with a `slice` below this count.
  virtual std::uint32_t slice_count() const { return 0; }
  // Whether its outcome shows that it was done, and so needs no replica.
  virtual bool has_witnesses() const { return false; }
  // The part of such work that holds too few of them, and that takes the plain reference about so
  // long. Null if there is none.
  virtual WorkPtr cheap_part(double /*seconds*/) const { return nullptr; }
  // Work that gives the same verdict by another method, and work that gives it with a proof. Null
  // where there is none.
  virtual WorkPtr second_method() const { return nullptr; }
  virtual WorkPtr proving_work() const { return nullptr; }
};

}  // namespace residuum
