// The kind `tf`: the prime factors of 2^p - 1 between two powers of two.
#pragma once

#include "core/mersenne/trial/range.hpp"
#include "core/work/search_work.hpp"

namespace residuum::trial {

class TrialWork final : public SearchWork<Range> {
 public:
  static constexpr std::string_view kName = "tf";

  explicit TrialWork(Fields& fields);

  const Range& range() const { return range_; }

  std::string_view kind_name() const override { return kName; }
  Extent extent() const override;
  Cost cost() const override;
  OutcomePtr read_outcome(Fields fields) const override;
  bool has_witnesses() const override { return range_.has_witnesses() && !range_.only_slice; }
  WorkPtr cheap_part(double seconds) const override;

 private:
  void write_whole(FieldWriter& out) const override;
  std::string whole_title() const override;
  std::string whole_slug() const override;
};

// The level from which trial costs a GPU more than it saves of a test.
unsigned worthwhile_bits(std::uint32_t exponent);

}  // namespace residuum::trial
