// Fermat's test to base 3, under Gerbicz's check, and perhaps with a proof.
#pragma once

#include "client/mersenne/gerbicz_chain.hpp"
#include "client/proofs/prover.hpp"
#include "core/mersenne/test_work.hpp"

namespace residuum::mersenne {

class PrpJob final : public RingJob {
 public:
  static constexpr double kMostRoundoff = kAnyRoundoff;

  PrpJob(const PrpWork& work, RingChoices rings, const JobSettings& settings);

  double fraction_done() const override;
  bool is_settled() const override { return chain_.is_settled() && prover_.is_settled(); }
  std::size_t checkpoint_bytes() const override { return number_.bytes(); }
  Json details() const override;
  std::optional<ProofFile> proof() const override { return prover_.file(); }

 private:
  Steps attempt() override;
  void roll_back(Fault fault) override;
  void restore_good_state(const Json& state) override;
  Json save_good_state() const override;
  std::optional<Json> salvage(const MachineError& error) override;

  PrpWork work_;
  GerbiczChain chain_;
  Json verdict_;
  unsigned failed_starts_ = 0;  // Since the verdict.
  Prover prover_;
};

// 3^(F - 1), for the product F of the known factors.
Steps compute_residue_if_prime(RingJob& job, mpz_class& residue);

}  // namespace residuum::mersenne
