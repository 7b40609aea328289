#include <gmock/gmock.h>
#include <sys/resource.h>

#include "core/base/errors.hpp"
#include "core/platform/files.hpp"
#include "core/platform/process.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/scratch_folder.hpp"

namespace residuum::platform {
namespace {

// Writes fail once a file has this many bytes, as they do on a full disk.
class RoomOnDisk {
 public:
  explicit RoomOnDisk(rlim_t bytes) {
    survive_failed_writes();
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~RoomOnDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

TEST(Files, DiskFullAtAnyOffsetLeavesBothGenerations) {
  const ScratchFolder folder;
  const auto path = folder.path() / "new";
  const auto older = folder.path() / "old";
  write_durably(path, Bytes(64, 1), older);
  write_durably(path, Bytes(64, 2), older);
  for (rlim_t room = 0; room < 64; ++room) {
    const std::string message = message_of<TemporaryError>([&] {
      const RoomOnDisk limit(room);
      write_durably(path, Bytes(64, 3), older);
    });
    EXPECT_THAT(message, testing::HasSubstr("Free some disk space"));
    EXPECT_EQ(read_file(path), Bytes(64, 2));
    EXPECT_EQ(read_file(older), Bytes(64, 1));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
  }
}

}  // namespace
}  // namespace residuum::platform
