#include "server/common/figures.hpp"

#include <gmock/gmock.h>

namespace residuum::server {
namespace {

TEST(Figures, RoundNumbersAreWrittenAsPowers) {
  const auto two = power_of_two;
  EXPECT_EQ(spelt(512), "512");
  EXPECT_EQ(spelt(3 * two(24)), "50,331,648");
  EXPECT_EQ(spelt(two(71)), "2^71");
  EXPECT_EQ(spelt(two(71) + 1), "2,361,183,241,434,822,606,849");
  EXPECT_EQ(spelt(two(71) + two(70)), "2^71 + 2^70");
  EXPECT_EQ(spelt(two(71) + 1001 * two(40)), "2^71 + 1,001 × 2^40");
  EXPECT_EQ(spelt(two(72) - 3 * two(40)), "2^72 - 3 × 2^40");
}

}  // namespace
}  // namespace residuum::server
