// The plain reference's costs are held to a project's terms by server/test_bounds.py.
#include <gtest/gtest.h>

#include "core/platform/process.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/jobs.hpp"

namespace residuum {
namespace {

TEST(CostModel, OneCoreTakesAboutTheTimeThatItSays) {
  for (const Json& work : Json::parse(R"([
      {"kind": "prp", "exponent": 1257787, "iterations": 4000},
      {"kind": "collatz", "task_id": 137438953472, "task_size": 34, "sieve_bits": 24},
      {"kind": "collatz-sweep", "bound_bits": 72, "shards": 4294967296, "shard": 7777},
      {"kind": "clump", "start": 0, "end": 40}])")) {
    const WorkUnit unit = unit_of(work);
    const double start = platform::process_seconds();
    finished(unit, on_host(1));
    const double ratio = (platform::process_seconds() - start) / unit.work().cost().cpu_seconds;
    EXPECT_GT(ratio, 0.2) << work;
    EXPECT_LT(ratio, 5) << work;
  }
}

}  // namespace
}  // namespace residuum
