// The kind `collatz`: every start of a range, followed until it falls below itself.
#pragma once

#include "core/collatz/range.hpp"
#include "core/kind.hpp"

namespace residuum::collatz {

class RangeWork final : public Work {
 public:
  explicit RangeWork(Fields& fields);

  const Range& range() const { return range_; }

  Json fields() const override;
  std::string title() const override;
  Extent extent() const override;
  std::string summarise(const Json& outcome) const override;

 private:
  Range range_;
};

Kind range_kind();

}  // namespace residuum::collatz
