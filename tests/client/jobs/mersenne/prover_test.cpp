// Whatever befalls a proof, the result stands, and a proof that is handed over is right.
#include <gmock/gmock.h>

#include "client/jobs/mersenne/primality/prp_job.hpp"
#include "client/runtime/checkpoints.hpp"
#include "core/mersenne/proofs/proof_file.hpp"
#include "core/mersenne/residue.hpp"
#include "core/platform/files.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/faulty_ring.hpp"
#include "tests/support/jobs.hpp"
#include "tests/support/scripted_frontend.hpp"

namespace residuum::mersenne {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t kExponent = 9941;
constexpr const char* kPublishedMd5 = "0855fb05e8cd23471f199dbe92b11c44";

class ProofOfPower3 : public testing::Test {
 protected:
  ProofOfPower3() { putenv(const_cast<char*>("RESIDUUM_RETRY_SECONDS=0")); }

  // All the residues are then on disk.
  void stop_before_building() {
    frontend_.stop_at(0.77);
    ASSERT_EQ(run_work(unit_, plainly(), frontend_), Ending::kStopped);
    ASSERT_FALSE(fs::exists(folder_ / "middle-1"));
    frontend_.never_stop();
  }

  // Returns the power of the proof, which must be the start of the published one.
  unsigned finish(const JobSettings& settings = plainly(), const JobMaker& new_job = make_job) {
    frontend_.proof.clear();
    EXPECT_EQ(run_work(unit_, settings, frontend_, new_job), Ending::kFinished);
    EXPECT_EQ(json_of(*frontend_.result.value().outcome)["prime"], true);
    EXPECT_TRUE(fs::is_empty(frontend_.state_folder()));
    EXPECT_EQ(frontend_.result->run.has("proof"), !frontend_.proof.empty());
    if (frontend_.proof.empty()) return 0;
    const Proof proof = parse_proof(frontend_.proof);
    const std::vector<std::string> middles = {"87F3D3EABE4D6049", "D6A355DE518574D7",
                                              "5AAC235405CA84C7"};
    for (unsigned i = 0; i < proof.power(); ++i) EXPECT_EQ(res64(proof.middles[i]), middles.at(i));
    return proof.power();
  }

  static JobMaker sabotaged_by(Sabotage& sabotage) {
    return [&sabotage](const WorkUnit& unit, const JobSettings& settings) {
      return std::make_unique<PrpJob>(
          *unit.as<PrpWork>(), sabotaged(rings_for(kExponent, kAnyRoundoff, settings), sabotage),
          settings);
    };
  }

  fs::path residue(std::uint32_t point) const {
    return folder_ / ("residue-" + std::to_string(point));
  }

  const WorkUnit unit_ = unit_of({{"kind", "prp"}, {"exponent", kExponent}, {"proof_power", 3}});
  ScriptedFrontend frontend_;
  const fs::path folder_ = Checkpoints(frontend_.state_folder(), unit_).scratch_folder();
};

TEST_F(ProofOfPower3, ALostOrDamagedResidueCostsItsLevel) {
  const std::vector<std::function<void(const fs::path&)>> damages = {
      [](const fs::path& path) { fs::remove(path); },
      [](const fs::path& path) { fs::resize_file(path, 100); }};
  std::size_t turn = 0;
  for (unsigned level = 1; level <= 3; ++level) {
    for (const std::uint32_t point : points_of(kExponent, level)) {
      stop_before_building();
      damages[turn++ % 2](residue(point));
      EXPECT_EQ(finish(), level - 1) << point;
    }
  }
}

TEST_F(ProofOfPower3, AResidueUnderAnothersNameIsNotBelieved) {
  stop_before_building();
  fs::remove(residue(1243));
  fs::copy_file(residue(2486), residue(1243));
  EXPECT_EQ(finish(), 2);
}

TEST_F(ProofOfPower3, AWrongResidueUnderASoundChecksumCostsItsLevel) {
  stop_before_building();
  ResidueStore(folder_, {kExponent}).put("residue-1243", 5);
  EXPECT_EQ(finish(), 2);
}

TEST_F(ProofOfPower3, AWrongMiddleIsBuiltAgain) {
  stop_before_building();
  ResidueStore(folder_, {kExponent}).put("middle-2", 5);
  EXPECT_EQ(finish(), 3);
}

TEST_F(ProofOfPower3, AResidueThatWasKeptBeforeAFailedCheckIsKeptAgain) {
  Sabotage sabotage{1240, flip_a_bit};
  EXPECT_EQ(finish(plainly(), sabotaged_by(sabotage)), 3);
  EXPECT_EQ(frontend_.result->run.json()["errors"]["gerbicz"], 1);
}

TEST_F(ProofOfPower3, ADeviceThatFailsAfterTheTestCostsNothingIfItRecovers) {
  Sabotage sabotage{.iteration = kExponent + 200, .damage = flip_a_bit, .period = 10};
  EXPECT_THROW(run_work(unit_, plainly(), frontend_, sabotaged_by(sabotage)), TemporaryError);
  frontend_.progress.clear();
  EXPECT_EQ(finish(), 3);
  EXPECT_GT(frontend_.progress.front(), 0.77);
}

TEST_F(ProofOfPower3, ADeviceThatNeverRecoversCostsOnlyTheProof) {
  Sabotage sabotage{.iteration = kExponent + 200, .damage = flip_a_bit, .period = 10};
  const JobMaker failing = sabotaged_by(sabotage);
  for (int start = 1; start < 50; ++start)
    ASSERT_THROW(run_work(unit_, plainly(), frontend_, failing), TemporaryError) << start;
  EXPECT_EQ(finish(plainly(), failing), 0);
}

TEST_F(ProofOfPower3, ThePowerFitsTheDiskThatIsAllowedEvenAfterTheStart) {
  JobSettings settings = plainly();
  settings.disk_bytes = proof_disk_bytes({kExponent}, 3);
  EXPECT_EQ(finish(settings), 2);
  frontend_.progress.clear();
  stop_before_building();
  settings.disk_bytes = 0;
  EXPECT_EQ(finish(settings), 0);
}

TEST_F(ProofOfPower3, AFailedWriteOrReadCostsNoLevel) {
  const fs::path obstacle = residue(1243 + 2486);
  fs::create_directories(obstacle);
  EXPECT_THROW(run_work(unit_, plainly(), frontend_), TemporaryError);
  fs::remove(obstacle);

  stop_before_building();
  fs::rename(obstacle, folder_ / "aside");
  fs::create_directories(obstacle);
  EXPECT_THROW(run_work(unit_, plainly(), frontend_), TemporaryError);
  fs::remove(obstacle);
  fs::rename(folder_ / "aside", obstacle);

  frontend_.refuses_proofs = true;
  EXPECT_THROW(run_work(unit_, plainly(), frontend_), TemporaryError);
  EXPECT_FALSE(frontend_.result);
  frontend_.refuses_proofs = false;
  EXPECT_EQ(finish(), 3);
}

TEST_F(ProofOfPower3, SurvivesAStopInEveryPhaseWithinItsBoundOnDisk) {
  std::uint64_t max_bytes = 0;
  for (const double fraction : {0.1, 0.5, 0.83, 0.86, 0.9, 0.95}) {
    frontend_.progress.clear();
    frontend_.stop_at(fraction);
    ASSERT_EQ(run_work(unit_, plainly(), frontend_), Ending::kStopped) << fraction;
    std::uint64_t bytes = 0;
    for (const auto& file : fs::directory_iterator(folder_)) bytes += file.file_size();
    max_bytes = std::max(max_bytes, bytes);
  }
  EXPECT_LT(max_bytes, proof_disk_bytes({kExponent}, 3));
  frontend_.never_stop();
  frontend_.progress.clear();
  EXPECT_EQ(finish(on_device()), 3);
  EXPECT_GE(frontend_.progress.front(), 0.95);
  EXPECT_EQ(frontend_.result->run.json()["proof"]["md5"], kPublishedMd5);
}

TEST(Proof, EveryTinyExponentHasOne) {
  for (const int exponent : {3, 5, 7, 11, 13, 17, 31, 61, 67, 257}) {
    ScriptedFrontend frontend;
    run_work(unit_of({{"kind", "prp"}, {"exponent", exponent}, {"proof_power", kMaxProofPower}}),
             plainly(), frontend);
    EXPECT_GT(parse_proof(frontend.proof).power(), 0);
  }
}

TEST(Certificate, KeepsApartTheCheckpointsOfDifferentInputs) {
  const WorkUnit unit = unit_of({{"kind", "cert"}, {"exponent", 4423}, {"squarings", 50'000}});
  const auto with_start = [](int start) {
    JobSettings settings = plainly();
    settings.input = encode(start, {4423});
    return settings;
  };
  ScriptedFrontend frontend;
  frontend.stop_at(0.5);
  ASSERT_EQ(run_work(unit, with_start(5), frontend), Ending::kStopped);
  frontend.never_stop();
  for (const int start : {7, 5}) {
    frontend.progress.clear();
    run_work(unit, with_start(start), frontend);
    EXPECT_EQ(frontend.progress.front() >= 0.5, start == 5);
    EXPECT_EQ(json_of(*frontend.result->outcome), outcome_json(*finished(unit, with_start(start))));
  }
}

}  // namespace
}  // namespace residuum::mersenne
