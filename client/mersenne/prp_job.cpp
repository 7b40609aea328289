#include "client/mersenne/prp_job.hpp"

#include <fmt/core.h>

namespace residuum::mersenne {

PrpJob::PrpJob(const PrpWork& work, RingChoices rings, const JobSettings& settings)
    : RingJob(work, std::move(rings)),
      work_(work),
      chain_(*this),
      prover_(*this, work.proof_power(), settings) {}

double PrpJob::fraction_done() const {
  const auto test = static_cast<double>(work_.last_iteration());
  return (test * chain_.share_of(test) + prover_.squarings_done()) / (test + prover_.squarings());
}

Json PrpJob::details() const {
  Json details = RingJob::details();
  if (const auto file = prover_.file()) details["proof"] = file->description;
  return details;
}

Steps PrpJob::attempt() {
  prover_.fit_power(chain_.checked() == 0);
  const Route route{3, work_.last_iteration()};
  co_await chain_.run(route, &prover_);
  if (verdict_.is_null()) {
    mpz_class if_prime;
    co_await compute_residue_if_prime(*this, if_prime);
    verdict_ = work_.outcome_of(*chain_.end(), if_prime);
  }
  co_await prover_.prove(*chain_.end());
  finish(verdict_);
}

void PrpJob::roll_back(Fault /*fault*/) {
  chain_.rewind();
  prover_.rewind();
}

void PrpJob::restore_good_state(const Json& state) {
  chain_.restore(state);
  verdict_ = state.value("verdict", Json());
  failed_starts_ = state.value("failed_starts", 0U);
  if (state.contains("proof")) prover_.restore(state.at("proof"));
}

Json PrpJob::save_good_state() const {
  Json state = chain_.save();
  state["verdict"] = verdict_;
  state["failed_starts"] = failed_starts_;
  state["proof"] = prover_.save();
  return state;
}

// The fault may pass, and so must not cost the proof. Nor may the proof cost the result: the BOINC
// client gives up on a task after 100 starts.
std::optional<Json> PrpJob::salvage(const MachineError& error) {
  constexpr unsigned kMostFailedStarts = 50;
  if (verdict_.is_null()) return std::nullopt;
  if (prover_.power() > 0 && ++failed_starts_ < kMostFailedStarts) {
    throw TemporaryError(fmt::format(
        "{}. Only the proof is left to do; --disk 0 gives the result without it", error.what()));
  }
  prover_.lower_power(0, error.what());
  return std::optional<Json>(std::in_place, verdict_);
}

// No other check covers it, so it is computed twice.
Steps compute_residue_if_prime(RingJob& job, mpz_class& residue) {
  residue = 1;
  if (job.number().known_factors.empty()) co_return;
  const mpz_class power = job.number().known_part() - 1;
  WatchedRing& ring = job.ring();
  co_await ring.set_to_power_of_three(Register{0}, power);
  co_await ring.set_to_power_of_three(Register{1}, power);
  residue = ring->read(Register{0});
  const bool agrees = residue == ring->read(Register{1});
  ring.check_roundoff();
  if (!agrees || residue == 0)
    throw FailedCheck(Fault::kRepeat, "a power of 3 came out in two ways");
}

}  // namespace residuum::mersenne
