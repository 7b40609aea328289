// Stopping, resuming and damaged checkpoints, for every kind.
#include "client/runtime/run_loop.hpp"

#include <gmock/gmock.h>

#include "client/runtime/checkpoints.hpp"
#include "core/base/checksum.hpp"
#include "core/platform/files.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/jobs.hpp"
#include "tests/support/scripted_frontend.hpp"

namespace residuum {
namespace {

namespace fs = std::filesystem;

class RunLoop : public testing::TestWithParam<const char*> {
 protected:
  Ending run(const JobSettings& settings = plainly()) {
    frontend_.progress.clear();
    return run_work(unit_, settings, frontend_);
  }

  void leave_two_checkpoints() {
    for (const double fraction : {0.05, 0.4}) {
      frontend_.stop_at(fraction);
      ASSERT_EQ(run(), Ending::kStopped);
    }
    frontend_.never_stop();
  }

  // Returns the progress at which it resumed.
  double expect_right_ending(const JobSettings& settings = plainly()) {
    frontend_.never_stop();
    EXPECT_EQ(run(settings), Ending::kFinished);
    const auto unbroken = make_job(unit_, plainly());
    run_to_end(*unbroken);
    EXPECT_EQ(json_of(*frontend_.result.value().outcome), outcome_json(*unbroken));
    EXPECT_TRUE(fs::is_empty(frontend_.state_folder()));
    EXPECT_TRUE(std::ranges::is_sorted(frontend_.progress));
    return frontend_.progress.front();
  }

  const WorkUnit unit_ = unit_of(Json::parse(GetParam()));
  ScriptedFrontend frontend_;
  const Checkpoints checkpoints_{frontend_.state_folder(), unit_};
};

TEST_P(RunLoop, ResumesOnAnotherDevice) {
  frontend_.stop_at(0.1);
  ASSERT_EQ(run(on_device()), Ending::kStopped);
  frontend_.stop_at(0.5);
  ASSERT_EQ(run(), Ending::kStopped);
  EXPECT_GE(expect_right_ending(on_device()), 0.5);
}

TEST_P(RunLoop, FinishesThoughStoppedWheneverItMoves) {
  frontend_.script = [&] {
    return frontend_.progress.back() > frontend_.progress.front() ? Order::kStop : Order::kRun;
  };
  int stops = 0;
  for (double done = -1; done < 0.01; ++stops) {
    ASSERT_EQ(run(), Ending::kStopped);
    ASSERT_GT(frontend_.progress.front(), done);
    done = frontend_.progress.front();
  }
  EXPECT_GT(stops, 1);
  expect_right_ending();
}

TEST_P(RunLoop, FallsBackToTheOlderCheckpointAndThenToTheStart) {
  const std::vector<std::function<void(Bytes&)>> damages = {
      [](Bytes& file) { file.clear(); }, [](Bytes& file) { file.resize(file.size() - 4); },
      [](Bytes& file) { file[file.size() / 2] ^= 1; }};
  for (const auto& damage : damages) {
    const auto spoil = [&](const fs::path& path) {
      Bytes file = platform::read_file(path);
      damage(file);
      platform::write_durably(path, file);
    };
    leave_two_checkpoints();
    spoil(checkpoints_.newest_path());
    EXPECT_THAT(expect_right_ending(), testing::AllOf(testing::Ge(0.05), testing::Lt(0.4)));
    leave_two_checkpoints();
    spoil(checkpoints_.newest_path());
    spoil(checkpoints_.older_path());
    EXPECT_EQ(expect_right_ending(), 0);
  }
}

TEST_P(RunLoop, KeepsItsCheckpointUntilTheResultIsStored) {
  frontend_.wants_checkpoints = true;
  frontend_.disk_is_full = true;
  EXPECT_THROW(run(), TemporaryError);
  EXPECT_GT(frontend_.checkpoints, 2);
  frontend_.disk_is_full = false;
  EXPECT_GT(expect_right_ending(), 0.5);
}

TEST_P(RunLoop, LeavesOtherWorkUnitsCheckpointsAlone) {
  leave_two_checkpoints();
  const WorkUnit other = unit_of({{"kind", "prp"}, {"exponent", 4441}});
  EXPECT_EQ(run_work(other, plainly(), frontend_), Ending::kFinished);
  EXPECT_GE(expect_right_ending(), 0.4);
}

TEST_P(RunLoop, SavesAndThenDoesNothingWhileSuspended) {
  std::size_t pauses = 0;
  int looks = 0;
  frontend_.script = [&] {
    if (frontend_.progress.back() < 0.1) return Order::kRun;
    if (frontend_.checkpoints > 0 && ++looks == 1) pauses = frontend_.progress.size();
    return looks < 4 ? Order::kSuspend : Order::kAbort;
  };
  EXPECT_EQ(run(), Ending::kAborted);
  EXPECT_EQ(frontend_.progress.size(), pauses);
  EXPECT_FALSE(frontend_.result);
  EXPECT_GE(expect_right_ending(), 0.1);
}

INSTANTIATE_TEST_SUITE_P(
    Mersenne, RunLoop,
    testing::Values(R"({"kind": "prp", "exponent": 4441, "iterations": 60000})",
                    R"({"kind": "ll", "exponent": 4441, "iterations": 60000})",
                    R"({"kind": "pm1", "exponent": 4423, "b1": 10000, "b2": 200000})",
                    R"({"kind": "prp1", "exponent": 11213, "b1": 4000, "b2": 20000})"));

INSTANTIATE_TEST_SUITE_P(
    Collatz, RunLoop,
    testing::Values(R"({"kind": "collatz", "task_id": 99999, "task_size": 27, "sieve_bits": 16})",
                    R"({"kind": "collatz-sweep", "bound_bits": 44, "shard": 5, "shards": 9999})"));

class PrpRunLoop : public RunLoop {};

TEST_P(PrpRunLoop, ResumesAtAnotherLength) {
  frontend_.stop_at(0.3);
  ASSERT_EQ(run(on_device()), Ending::kStopped);
  JobSettings longer = on_device();
  longer.length = 240;
  EXPECT_GE(expect_right_ending(longer), 0.3);
  EXPECT_EQ(frontend_.result->run.json()["length"], 240);
}

// As when BOINC holds a task to a share of the CPU.
TEST_P(PrpRunLoop, ShortSuspensionsDoNotEachWriteACheckpoint) {
  int suspensions = 0;
  int looks = 0;
  frontend_.script = [&] {
    if (frontend_.progress.back() == 0) return Order::kRun;
    if (frontend_.checkpoints == 0 || ++looks % 2 == 1) return Order::kSuspend;
    return ++suspensions < 5 ? Order::kRun : Order::kAbort;
  };
  EXPECT_EQ(run(), Ending::kAborted);
  EXPECT_EQ(frontend_.checkpoints, 1);
}

// As when memory fails between the check and the checksum.
TEST_P(PrpRunLoop, RefusesAFalseProductUnderASoundChecksum) {
  leave_two_checkpoints();
  Json content =
      from_cbor(without_checksum(platform::read_file(checkpoints_.newest_path())).value());
  content["state"]["product"].get_binary()[7] ^= 1;
  platform::write_durably(checkpoints_.newest_path(), with_checksum(Json::to_cbor(content)));
  expect_right_ending();
}

TEST_P(PrpRunLoop, NeitherUsesNorRemovesALaterReleasesCheckpoint) {
  const Bytes file = with_checksum(Json::to_cbor({{"format", 2}}));
  platform::write_durably(checkpoints_.newest_path(), file);
  EXPECT_THROW(run(), MachineError);
  EXPECT_EQ(platform::read_file(checkpoints_.newest_path()), file);
}

INSTANTIATE_TEST_SUITE_P(
    Prp, PrpRunLoop, testing::Values(R"({"kind": "prp", "exponent": 4441, "iterations": 20000})"));

TEST(CheckpointPeriod, KeepsADaysWritesUnder3Gigabytes) {
  for (const char* kind : {"prp", "ll"}) {
    const auto job = make_job(unit_of({{"kind", kind}, {"exponent", 136279841}}), plainly());
    const auto bytes = static_cast<double>(Json::to_cbor(state_json(*job)).size());
    EXPECT_THAT(bytes * 86'400 / min_checkpoint_period(job->checkpoint_bytes()),
                testing::AllOf(testing::Gt(1e9), testing::Lt(3e9)));
  }
}

}  // namespace
}  // namespace residuum
