#include "core/platform/files.hpp"

#include <gmock/gmock.h>

#include <future>

#include "core/base/checksum.hpp"
#include "tests/support/scratch_folder.hpp"

namespace residuum::platform {
namespace {

TEST(Files, WritersOfOnePathNeverMix) {
  const ScratchFolder folder;
  const auto path = folder.path() / "shared";
  const auto write_and_read = [&](std::uint8_t mark) {
    for (int i = 0; i < 20; ++i) {
      write_durably(path, with_checksum(Bytes(std::size_t{1000} * mark, mark)));
      EXPECT_TRUE(without_checksum(read_file(path)));
    }
  };
  auto other = std::async(std::launch::async, write_and_read, 200);
  write_and_read(100);
  other.get();
}

TEST(Seal, RefusesEveryCutAndEveryFlippedBit) {
  const Bytes content = {1, 2, 3, 4, 5};
  const Bytes stored = with_checksum(content);
  EXPECT_EQ(without_checksum(stored), content);
  for (std::size_t bit = 0; bit < 8 * stored.size(); ++bit) {
    Bytes damaged = stored;
    damaged[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
    EXPECT_FALSE(without_checksum(damaged));
    damaged.resize(bit / 8);
    EXPECT_FALSE(without_checksum(damaged));
  }
}

}  // namespace
}  // namespace residuum::platform
