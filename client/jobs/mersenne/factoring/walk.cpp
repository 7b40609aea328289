#include "client/jobs/mersenne/factoring/walk.hpp"

#include <bit>

#include "core/base/integer.hpp"

namespace residuum::mersenne {
namespace {

constexpr Register kRatio{2};     // Among squares: of the next value to this one.
constexpr Register kPrevious{2};  // In the Lucas series.
constexpr Register kSpare = Walk::kFreeBetweenSteps;
constexpr Register kAfresh = Walk::kFreeBetweenChecks;
constexpr Multiplicand kStride{1};

}  // namespace

Walk::Walk(CheckedRing& ring, Series series, const mpz_class& first)
    : ring_(ring), series_(series) {
  ring_->load(kFirst, first);
}

Steps Walk::start(std::uint64_t place, std::uint64_t stride) {
  place_ = place;
  stride_ = stride;
  if (series_ == Series::kSquares) {
    co_await start_squares();
  } else {
    co_await start_lucas();
  }
  co_await compute(kValue, place);
}

// With a stride s, the ratio is x^(2ns + s^2), and it grows by x^(2s^2).
Steps Walk::start_squares() {
  co_await compute_power(kValue, 2 * stride_ * stride_);
  ring_->prepare(kStride, kValue);
  co_await compute_power(kRatio, (2 * place_ + stride_) * stride_);
}

// V(n + s) = V(n) V(s) - V(n - s), and V(-n) = V(n).
Steps Walk::start_lucas() {
  co_await compute_lucas(kValue, stride_);
  ring_->prepare(kStride, kValue);
  co_await compute_lucas(kPrevious, std::max(place_, stride_) - std::min(place_, stride_));
}

Steps Walk::go_to(std::uint64_t place) {
  for (; place_ < place; place_ += stride_) {
    if (series_ == Series::kSquares) {
      co_await ring_.multiply(kValue, kRatio);
      co_await ring_.multiply(kRatio, kStride);
    } else {
      ring_->copy(kSpare, kValue);
      co_await ring_.multiply(kValue, kStride);
      ring_->subtract(kValue, kValue, kPrevious);
      ring_->copy(kPrevious, kSpare);
    }
  }
}

Steps Walk::check() {
  co_await compute(kAfresh, place_);
  const bool agrees = ring_->equal(kValue, kAfresh);
  ring_.check_roundoff();
  if (!agrees) throw FailedCheck(Fault::kRepeat, "a step of stage 2 came out in two ways");
}

Steps Walk::compute(Register target, std::uint64_t place) {
  return series_ == Series::kSquares ? compute_power(target, place * place)
                                     : compute_lucas(target, place);
}

Steps Walk::compute_power(Register target, std::uint64_t power) {
  const mpz_class long_power = to_mpz(power);
  ring_->copy(target, kFirst);
  co_await ring_.raise(target, long_power);
}

// The ladder keeps V(m) and V(m + 1), by V(2m) = V(m)^2 - 2 and V(2m + 1) = V(m) V(m + 1) - V(1).
Steps Walk::compute_lucas(Register target, std::uint64_t place) {
  constexpr Affine kLessTwo{.addend = -2};
  ring_.set(target, 2);
  ring_->copy(kSpare, kFirst);
  for (std::uint64_t bit = std::bit_floor(place); bit > 0; bit /= 2) {
    const Register odd = (place & bit) != 0 ? target : kSpare;
    const Register even = (place & bit) != 0 ? kSpare : target;
    co_await ring_.multiply(odd, even);
    ring_->subtract(odd, odd, kFirst);
    co_await ring_.square(even, 1, kLessTwo);
  }
}

}  // namespace residuum::mersenne
