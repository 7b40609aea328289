#include "client/proofs/fold_job.hpp"

#include "client/factoring/background_gcd.hpp"
#include "client/mersenne/prp_job.hpp"
#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {

FoldJob::FoldJob(const PrpWork& test, RingChoices rings, Proof proof, mpz_class secret)
    : RingJob(test, std::move(rings)),
      test_(test),
      proof_(std::move(proof)),
      secret_(std::move(secret)) {
  ring_.skip_tuning();
}

double FoldJob::fraction_done() const {
  constexpr double kMultiplicationsPerChallenge = 96;
  return std::min(1.0, static_cast<double>(ring_.multiplications()) * kSquaringsPerChallenge /
                           kMultiplicationsPerChallenge / squarings());
}

Steps FoldJob::attempt() {
  Background<bool> is_square;
  const auto test_square = [value = proof_.last_square, n = modulus(number_.exponent)] {
    return mpz_jacobi(value.get_mpz_t(), n.get_mpz_t()) == 1;
  };
  is_square.start(test_square);
  co_await fold(ring_, proof_, secret_, claim_);
  // The folded end holds every residue of the file as a factor.
  BackgroundGcd<mpz_class> common;
  const auto take_gcd = [value = claim_.end, n = modulus(number_.exponent)] {
    return checked_gcd(value, n);
  };
  common.start(take_gcd);
  co_await is_square.wait();
  if (!is_square.get()) throw InputError("its last residue is no square");
  co_await common.wait();
  if (*common.value() != 1)
    throw InputError("it holds a residue that shares a factor with the number");

  mpz_class if_prime;
  co_await compute_residue_if_prime(*this, if_prime);
  const Json outcome = test_.outcome_of(proof_.last_square, if_prime);
  with_source("the outcome that it gives", [&] { test_.check(outcome); });
  if (outcome.at("prime") == false && !test_.is_checked_outright())
    co_await refuse_root_of_unity(if_prime);
  finish(outcome);
}

// A prime's residue times such a root gets through the fold whenever the challenges happen to suit.
Steps FoldJob::refuse_root_of_unity(const mpz_class& if_prime) {
  const mpz_class orders = small_orders(number_);
  std::vector<mpz_class> sides;
  sides.push_back(fermat_residue(proof_.last_square, number_.exponent));
  sides.push_back(if_prime);
  for (mpz_class& side : sides) {
    if (side == 1) continue;
    ring_->load(Register{0}, side);
    co_await ring_.raise(Register{0}, orders);
    side = ring_->read(Register{0});
  }
  ring_.check_roundoff();
  if (are_alike_in_cofactor(sides[0], sides[1], number_)) {
    throw DoubtfulProof(
        "its residue is that of a prime, times a root of unity; the test must be run again");
  }
}

}  // namespace residuum::mersenne
