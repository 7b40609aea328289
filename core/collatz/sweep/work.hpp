// The kind `collatz-sweep`: one shard of all the starts below a power of two.
#pragma once

#include "core/collatz/sweep/shard.hpp"
#include "core/work/search_work.hpp"

namespace residuum::sweep {

// The highest peak that has been published is 2^138.5.
inline constexpr std::uint64_t kRecordBits = 138;

// Throws InputError.
std::uint64_t take_bound_bits(Fields& fields);

// Such as "from 2^71 to below 2^72".
std::string bounds_of(const Shard& shard);

inline std::uint64_t max_shards(std::uint64_t bound_bits) {
  return std::uint64_t{1} << std::min<std::uint64_t>(bound_bits - 24, 32);
}

class SweepWork final : public SearchWork<Shard> {
 public:
  static constexpr std::string_view kName = "collatz-sweep";

  explicit SweepWork(Fields& fields);

  const Shard& shard() const { return range_; }

  std::string_view kind_name() const override { return kName; }
  Extent extent() const override;
  Cost cost() const override;
  OutcomePtr read_outcome(Fields fields) const override;

 private:
  void write_whole(FieldWriter& out) const override;
  std::string whole_title() const override;
  std::string whole_slug() const override;
};

}  // namespace residuum::sweep
