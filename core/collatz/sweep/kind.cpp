#include "core/collatz/sweep/kind.hpp"

#include "core/collatz/sweep/search_space.hpp"
#include "core/collatz/sweep/work.hpp"

namespace residuum::sweep {
namespace {

// The format's own default, 2 bound_bits - 6, could hide a record from 2^73 on.
Fields with_report_bits(const Fields& given) {
  Fields fields = given;
  const std::uint64_t bits = std::min(2 * take_bound_bits(fields) - 6, kRecordBits);
  return given.has("report_bits") ? given : given.with("report_bits", bits);
}

Fields with_shards(const Fields& given, double gpu_seconds) {
  if (given.has("shards")) return given;
  Fields fields = given;
  const SweepWork whole(fields);
  const auto most = static_cast<double>(max_shards(whole.shard().bound_bits));
  const double shards = std::clamp(std::ceil(whole.cost().gpu_seconds / gpu_seconds), 1.0, most);
  return given.with("shards", static_cast<std::uint64_t>(shards));
}

}  // namespace

Kind sweep_kind() {
  Kind kind = {
      SweepWork::kName,
      "Verify the Collatz conjecture for all starts below a power of two",
      {{"bound_bits", "The starts lie below 2^bound_bits; 32 to 80", true},
       {"from_bits", "Leave out the starts below 2^from_bits"},
       {"shard", "Do this shard, counted from 0 (default 0)"},
       {"shards", "The number of shards in all (default 1)"},
       {"report_bits", "List paths that reach 2^report_bits (default 2 bound_bits - 6, up to 138)"},
       {"rules", "The rule set (default 1)"},
       {"slice", "Do this slice only"}},
      {"shard"},
      parse_work<SweepWork>,
      shard_space,
      std::nullopt,
      with_report_bits};
  kind.with_job_time = with_shards;
  return kind;
}

}  // namespace residuum::sweep
