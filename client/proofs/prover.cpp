#include "client/proofs/prover.hpp"

#include <cmath>

#include "client/log.hpp"
#include "client/proofs/folding.hpp"
#include "core/digest.hpp"
#include "core/proofs/proof_file.hpp"

namespace residuum::mersenne {
namespace {

// Two generations and one that is being written, each of up to two residues.
constexpr std::uint64_t kResiduesInCheckpoints = 6;

std::string point_name(std::uint64_t iteration) {
  return fmt::format("residue-{}", iteration);
}

std::string middle_name(unsigned level) {
  return fmt::format("middle-{}", level);
}

}  // namespace

Prover::Prover(RingJob& job, unsigned wanted_power, const JobSettings& settings)
    : job_(job),
      number_(job.number()),
      store_(settings.scratch_folder, number_),
      allowed_bytes_(settings.disk_bytes),
      power_(settings.scratch_folder.empty() ? 0 : usable_power(number_.exponent, wanted_power)) {
  list_points();
}

void Prover::fit_power() {
  if (power_ == 0) return;
  const std::uint64_t room = std::min(store_.free_bytes(), allowed_bytes_.value_or(UINT64_MAX));
  unsigned power = power_;
  while (power > 0 &&
         proof_disk_bytes(number_, power) + kResiduesInCheckpoints * number_.bytes() > room) {
    --power;
  }
  lower_power(power, "the disk has no room for more");
  lower_power(std::max(job_.ring().registers_within(UINT64_MAX), GerbiczChain::kRegisters),
              "the device has no room for more");
}

void Prover::lower_power(unsigned power, std::string_view reason) {
  if (power >= power_) return;
  power > 0 ? log("Lowering the proof's power to {}: {}", power, reason)
            : log("Going on without a proof: {}", reason);
  for (; power_ > power; --power_) {
    for (const std::uint32_t point : points_of(number_.exponent, power_))
      store_.drop(point_name(point));
  }
  list_points();
}

std::uint64_t Prover::stop_after(std::uint64_t iteration) const {
  const auto next = points_.upper_bound(iteration);
  return next != points_.end() ? *next : kNever;
}

// A wrong value fails the next check, and is then written again.
Steps Prover::visit(std::uint64_t iteration) {
  const mpz_class residue = job_.ring()->read(GerbiczChain::kData);
  co_await job_.ring().pause();
  // Each lower power frees half of the residues.
  while (points_.contains(iteration)) {
    try {
      if (store_.free_bytes() < (kResiduesInCheckpoints + 1) * number_.bytes()) {
        throw TemporaryError("the disk is nearly full");
      }
      store_.put(point_name(iteration), residue);
      break;
    } catch (const MachineError& error) {
      lower_power(power_ - 1, error.what());
    }
  }
  co_await job_.ring().pause();
}

Steps Prover::prove(const mpz_class& last_square) {
  while (power_ > 0 && !is_verified_) {
    log("Building a proof of power {}", power_);
    Proof proof{number_, last_square};
    co_await build(proof);
    if (power_ == 0) break;
    file_ = file_of(proof);
    const Json description = describe_proof(proof.power(), md5(file_));
    if (!check_ || description != description_) check_.emplace(job_);
    description_ = description;
    proof = {};
    log("Verifying the proof");
    co_await verify(is_verified_);
    if (is_verified_) break;
    check_.reset();
    for (unsigned level = 1; level <= power_; ++level) store_.drop(middle_name(level));
    if (std::exchange(is_second_try_, true)) lower_power(0, "it failed its verification twice");
  }
}

std::optional<ProofFile> Prover::file() const {
  if (!is_verified_) return std::nullopt;
  return ProofFile{fmt::format("{}-{}.proof", number_.exponent, power_), file_, description_};
}

double Prover::squarings() const {
  if (power_ == 0) return 0;
  return (std::exp2(power_) - 1) * kSquaringsPerChallenge + span_of(number_.exponent, power_);
}

double Prover::squarings_done() const {
  if (power_ == 0) return 0;
  if (!check_) return static_cast<double>(residues_used_) * kSquaringsPerChallenge;
  const double span = span_of(number_.exponent, power_);
  return squarings() - span * (1 - check_->share_of(span));
}

void Prover::rewind() {
  if (check_) check_->rewind();
}

Json Prover::save() const {
  return {{"power", power_},
          {"is_second_try", is_second_try_},
          {"description", description_},
          {"check", check_ ? check_->save() : Json()}};
}

void Prover::restore(const Json& state) {
  power_ = std::min(power_, state.at("power").get<unsigned>());
  list_points();
  is_second_try_ = state.at("is_second_try").get<bool>();
  description_ = state.at("description");
  if (!state.at("check").is_null()) check_.emplace(job_).restore(state.at("check"));
}

void Prover::list_points() {
  points_.clear();
  for (unsigned level = 1; level <= power_; ++level) {
    for (const std::uint32_t point : points_of(number_.exponent, level)) points_.insert(point);
  }
}

// Each middle is stored, so that an interruption costs one level at most.
Steps Prover::build(Proof& proof) {
  Challenges challenges(proof);
  const ResidueSource source = [&](std::uint32_t iteration) {
    ++residues_used_;
    return store_.find(point_name(iteration));
  };
  for (unsigned level = 1; level <= power_; ++level) {
    residues_used_ = (std::uint64_t{1} << (level - 1)) - 1;
    std::optional<mpz_class> middle = store_.find(middle_name(level));
    if (!middle) {
      co_await build_middle(job_.ring(), number_.exponent, challenges.all(), source, middle);
      if (!middle) {
        lower_power(level - 1, "a residue is lost or damaged");
        break;
      }
      store_.put(middle_name(level), *middle);
    }
    challenges.add(*middle);
    proof.middles.push_back(std::move(*middle));
    co_await job_.ring().pause();
  }
}

// From the very bytes that will be handed over. A false state of this check is no reason to doubt
// the checkpoint, which holds the test's result.
Steps Prover::verify(bool& holds) {
  try {
    const Proof proof = parse_proof(file_);
    const mpz_class no_secret = 1;
    Claim claim;
    co_await fold(job_.ring(), proof, no_secret, claim);
    if (claim.start == 0) co_return;
    const Route route{claim.start, claim.squarings};
    co_await check_->run(route);
    holds = check_->end() == claim.end;
  } catch (const InputError& flaw) {
    log("The proof is malformed: {}", flaw.what());
  } catch (const BadState& flaw) {
    log("The saved state of the verification is false: {}", flaw.what());
  }
}

}  // namespace residuum::mersenne
