// The kind `collatz`: every start of a range, followed until it falls below itself.
#pragma once

#include "core/collatz/range/range.hpp"
#include "core/work/search_work.hpp"

namespace residuum::collatz {

class RangeWork final : public SearchWork<Range> {
 public:
  static constexpr std::string_view kName = "collatz";

  explicit RangeWork(Fields& fields);

  const Range& range() const { return range_; }

  std::string_view kind_name() const override { return kName; }
  Extent extent() const override;
  Cost cost() const override;
  OutcomePtr read_outcome(Fields fields) const override;

 private:
  void write_whole(FieldWriter& out) const override;
  std::string whole_title() const override;
  std::string whole_slug() const override;
};

}  // namespace residuum::collatz
