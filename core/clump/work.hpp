// The kind `clump`: the clumps of bedrock in a range of tiles.
#pragma once

#include "core/clump/range.hpp"
#include "core/work/search_work.hpp"

namespace residuum::clump {

class ClumpWork final : public SearchWork<Range> {
 public:
  static constexpr std::string_view kName = "clump";

  explicit ClumpWork(Fields& fields);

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

}  // namespace residuum::clump
