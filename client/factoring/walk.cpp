#include "client/factoring/walk.hpp"

#include <bit>

namespace residuum::mersenne {
namespace {

constexpr Register kFirst{0};
constexpr Register kPrevious{2};
constexpr Register kSpare = Walk::kFreeBetweenSteps;
constexpr Register kAfresh{4};
constexpr Operand kStride{1};

}  // namespace

Walk::Walk(WatchedRing& ring, bool is_lucas, const mpz_class& first)
    : ring_(ring), is_lucas_(is_lucas) {
  ring_->load(kFirst, first);
}

Steps Walk::start(std::uint64_t place, std::uint64_t stride) {
  place_ = place;
  stride_ = stride;
  co_await compute(kValue, stride);
  ring_->prepare(kStride, kValue);
  co_await compute(kValue, place);
  // V(-n) = V(n).
  if (is_lucas_) co_await compute(kPrevious, std::max(place, stride) - std::min(place, stride));
}

// V(n + s) = V(n) V(s) - V(n - s).
Steps Walk::go_to(std::uint64_t place) {
  for (; place_ < place; place_ += stride_) {
    if (is_lucas_) ring_->copy(kSpare, kValue);
    co_await ring_.multiply(kValue, kStride);
    if (!is_lucas_) continue;
    ring_->subtract(kValue, kValue, kPrevious);
    ring_->copy(kPrevious, kSpare);
  }
}

Steps Walk::check() {
  co_await compute(kAfresh, place_);
  const bool agrees = ring_->equal(kValue, kAfresh);
  ring_.check_roundoff();
  if (!agrees) throw FailedCheck(Fault::kRepeat, "a step of stage 2 came out in two ways");
}

// The ladder keeps V(m) and V(m + 1), by V(2m) = V(m)^2 - 2 and V(2m + 1) = V(m) V(m + 1) - V(1).
Steps Walk::compute(Register target, std::uint64_t place) {
  constexpr Affine kLessTwo{.addend = -2};
  if (!is_lucas_) {
    const mpz_class power = place;
    ring_->copy(target, kFirst);
    co_await ring_.raise(target, power);
    co_return;
  }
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
