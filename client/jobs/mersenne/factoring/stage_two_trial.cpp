#include "client/jobs/mersenne/factoring/stage_two_trial.hpp"

#include "client/jobs/mersenne/factoring/pm1_job.hpp"

namespace residuum::mersenne {
namespace {

constexpr std::uint64_t kMaxBytes = std::uint64_t{8} << 30;

class StageTwoTrial final : public RingJob {
 public:
  StageTwoTrial(const FactoringWork& work, const JobSettings& settings)
      : RingJob(work, rings_for(work.exponent(), Pm1Job::kMaxRoundoff, settings)),
        work_(work),
        pairing_(pair_primes(work.bounds())),
        stage_two_(*this, std::min(bytes_for_stage_two(settings), kMaxBytes)) {
    ring_.skip_tuning();  // It could be over before the other plans have compiled.
  }

  double fraction_done() const override { return stage_two_.share_done(); }
  bool is_ready_to_save() const override { return stage_two_.is_ready_to_save(); }
  std::size_t checkpoint_bytes() const override { return number_.bytes(); }

 private:
  // The first value is made up, which changes no time. A short trial sees only the series that
  // comes first, and the Lucas terms are the nearer to the mean in cost.
  Steps attempt() override {
    const mpz_class first = gmp_randclass(gmp_randinit_default).get_z_bits(number_.exponent);
    co_await stage_two_.run(pairing_, Series::kLucas, first);
    co_await stage_two_.run(pairing_, Series::kSquares, first);
    finish(std::make_shared<FactoringOutcome>(work_, first, stage_two_.product(), 1));
  }
  void roll_back(Fault /*fault*/) override { stage_two_.rewind(); }
  void restore_good_state(Fields& state) override { stage_two_.read(state); }
  void save_good_state(FieldWriter& state) const override { stage_two_.write(state); }

  FactoringWork work_;
  Pairing pairing_;
  StageTwo stage_two_;
};

}  // namespace

std::unique_ptr<Job> make_stage_two_trial(const WorkUnit& unit, const JobSettings& settings) {
  return make_job_of<StageTwoTrial, FactoringWork>(unit, settings);
}

}  // namespace residuum::mersenne
