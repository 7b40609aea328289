#include "client/commands/proof_bench.hpp"

#include <cmath>

#include "client/jobs/mersenne/primality/prp_job.hpp"
#include "client/jobs/mersenne/proofs/folding.hpp"
#include "client/opencl/session.hpp"
#include "core/base/digest.hpp"
#include "core/mersenne/proofs/proof_file.hpp"
#include "core/platform/files.hpp"
#include "core/platform/process.hpp"
#include "core/platform/random.hpp"

namespace residuum {
namespace {

using namespace mersenne;

constexpr unsigned kPower = 8;
constexpr unsigned kTimedPower = 4;

// On the disk where a real test would keep its residues.
struct ScratchFolder {
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path =
      platform::state_folder() / fmt::format("bench-{:x}", platform::secret_random());
};

double seconds_of(Steps steps) {
  const Stopwatch clock;
  steps.run_to_end();
  return clock.seconds();
}

double seconds_per_squaring(CheckedRing& ring, double seconds) {
  const auto squarings = static_cast<std::uint64_t>(seconds / ring.seconds_per_squaring()) + 1;
  const Stopwatch clock;
  ring.square(GerbiczChain::kData, squarings).run_to_end();
  ring.check_roundoff();  // Also waits for the device.
  return clock.seconds() / static_cast<double>(squarings);
}

}  // namespace

BenchReport measure_proof(const std::string& exponent, const BenchOptions& options) {
  const PrpWork work({exponent_in(exponent)}, kTimedPower);
  if (usable_power(work.exponent(), kPower) < kPower)
    throw InputError("--exponent is too small for a proof");
  const ScratchFolder scratch;
  JobSettings settings = settings_for(options.compute);
  settings.scratch_folder = scratch.path;
  PrpJob job(work, rings_for(work.exponent(), PrpJob::kMaxRoundoff, settings), settings);
  CheckedRing& ring = job.ring();
  ring.open(work.exponent()).run_to_end();
  ring.finish_tuning().run_to_end();
  const Stopwatch whole;
  const double cpu_before = platform::process_seconds();
  const double squaring = seconds_per_squaring(ring, options.seconds);

  // The residues are made up, which changes no time.
  Prover prover(job, kTimedPower, settings);
  double keeping = 0;
  for (auto stop = prover.stop_after(0); stop != IterationObserver::kNever;
       stop = prover.stop_after(stop)) {
    keeping += seconds_of(prover.visit(stop));
  }
  Proof proof{work.number(), ring->read(GerbiczChain::kData)};
  const double building = seconds_of(prover.build(proof));
  const Stopwatch clock;
  const Bytes file = file_of(proof);
  md5(file);
  platform::write_durably(scratch.path / "test.proof", file);
  const mpz_class no_secret = 1;
  SquaringClaim claim;
  fold(ring, parse_proof(file), no_secret, claim).run_to_end();
  const double folding = clock.seconds();

  const double by_residues = (std::exp2(kPower) - 1) / (std::exp2(kTimedPower) - 1);
  BenchReport report{.trial = fmt::format("proof of power {} for M{}", kPower, exponent),
                     .unit = "% of the test's time",
                     .cpu_share = (platform::process_seconds() - cpu_before) / whole.seconds(),
                     .device_bytes = settings.session ? settings.session->peak_bytes() : 0,
                     .seconds = {{"keeping", keeping * by_residues},
                                 {"building", building * by_residues},
                                 {"writing and folding", folding * kPower / kTimedPower},
                                 {"verifying", squaring * span_of(work.exponent(), kPower)}},
                     .run = description_of(job)};
  for (const auto& part : report.seconds)
    report.figure += 100 * part.second / (squaring * work.exponent());
  return report;
}

}  // namespace residuum
