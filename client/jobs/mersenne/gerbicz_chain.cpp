#include "client/jobs/mersenne/gerbicz_chain.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {
namespace {

constexpr Register kProduct{1};
constexpr Register kLeft = GerbiczChain::kFreeAtStops;
constexpr Register kRight = GerbiczChain::kFreeBetweenChecks;

constexpr std::uint64_t kLongestBlock = 1024;

}  // namespace

Steps GerbiczChain::run(const Exponentiation& exponentiation, IterationObserver* observer) {
  if (end_) co_return;
  if (good_.iteration >= exponentiation.length) throw BadState("it lies past the last iteration");
  exponentiation_ = &exponentiation;
  observer_ = observer;
  rewind();
  timer_.restart(iteration_);
  if (iteration_ == 0) block_length_ = choose_block_length();
  co_await rebuild_data();
  // The last block runs past the last iteration, so that the check covers that too.
  for (std::optional<mpz_class> last; !last;) {
    const std::uint64_t block_end = iteration_ + block_length_;
    add_digit_of_block(iteration_);
    ring_->multiply(kProduct, kData);
    if (exponentiation.length <= block_end) {
      co_await advance_to(exponentiation.length);
      // Going on from the CPU's copy makes the check vouch for the very value that is reported.
      last = ring_->read(kData);
      ring_->load(kData, *last);
    }
    co_await advance_to(block_end);
    if (!last && !timer_.is_due(iteration_)) continue;
    if (observer_ != nullptr) co_await observer_->before_check();
    GoodState passed;
    co_await check(passed);
    if (observer_ != nullptr) observer_->keep();
    good_ = std::move(passed);
    end_ = last;
    timer_.passed(iteration_);
    job_.forget_recent_faults();
    if (!last) co_await kPause;
  }
}

void GerbiczChain::write(FieldWriter& state) const {
  state.put("iteration", good_.iteration);
  if (end_) return state.put("end", job_.encoded(*end_));
  state.put("block_length", block_length_);
  state.put("product", job_.encoded(good_.product));
  state.put("data_res64", good_.data_res64);
}

void GerbiczChain::read(Fields state) {
  iteration_ = good_.iteration = state.require<std::uint64_t>("iteration");
  if (state.has("end")) {
    end_ = job_.take_residue(state, "end");
    return;
  }
  good_.product = job_.take_residue(state, "product");
  good_.data_res64 = state.require<std::string>("data_res64");
  block_length_ = state.require<std::uint64_t>("block_length");
  const bool is_sound = iteration_ == 0 ? good_.product == 1
                                        : std::has_single_bit(block_length_) &&
                                              good_.product != 0 && iteration_ % block_length_ == 0;
  if (!is_sound) throw BadState("its counters do not fit together");
}

// Long blocks need fewer multiplications. But a check, a rebuild and the rest of a block each take
// up to a block's time, and a task that is told to quit waits for them.
std::uint64_t GerbiczChain::choose_block_length() const {
  // Below this length the multiplications take over 3% of the time, which is worth a longer wait.
  constexpr double kShortBlock = 64;
  const double in_a_second = 1 / ring_.seconds_per_squaring();
  const double most = std::min(std::clamp(kShortBlock, in_a_second, 4 * in_a_second),
                               std::sqrt(static_cast<double>(exponentiation_->length)));
  return std::bit_floor(
      std::clamp<std::uint64_t>(static_cast<std::uint64_t>(most), 2, kLongestBlock));
}

// The bit of the triplings that belongs to the step before this iteration.
std::int64_t GerbiczChain::place_of(std::uint64_t iteration) const {
  return static_cast<std::int64_t>(exponentiation_->length) - static_cast<std::int64_t>(iteration);
}

void GerbiczChain::add_digit_of_block(std::uint64_t first) {
  digit_sum_ += bits_of(exponentiation_->triplings, place_of(first + block_length_), block_length_);
}

Steps GerbiczChain::rebuild_data() {
  digit_sum_ = 0;
  for (std::uint64_t first = 0; first < iteration_ && exponentiation_->triplings != 0;
       first += block_length_) {
    add_digit_of_block(first);
  }
  ring_->load(kProduct, good_.product);
  if (iteration_ == 0) {
    ring_->load(kData, exponentiation_->start);
    co_return;
  }
  ring_->copy(kData, kProduct);
  for (std::uint64_t ones = 1; ones < block_length_; ones *= 2) {  // The data is D^(2^ones - 1).
    ring_->copy(kLeft, kData);
    co_await ring_.square(kData, ones);
    ring_->multiply(kData, kLeft);
  }
  co_await multiply_by_constants(kData);
  const std::string rebuilt = res64(ring_->read(kData));
  ring_.check_roundoff();
  if (rebuilt == good_.data_res64) co_return;
  // A failing device gives another wrong answer each time, and must not cost a good checkpoint.
  if (std::exchange(last_wrong_rebuild_, rebuilt) == rebuilt) {
    throw BadState("the data rebuilt from its product is not the data it recorded");
  }
  throw FailedCheck(Fault::kGerbicz, "the data rebuilt from the Gerbicz product was wrong");
}

// By x(0) 3^r.
Steps GerbiczChain::multiply_by_constants(Register target) {
  ring_.set(kRight, exponentiation_->start);
  ring_->multiply(target, kRight);
  if (digit_sum_ == 0) co_return;
  co_await ring_.set_to_power_of_three(kRight, digit_sum_);
  ring_->multiply(target, kRight);
}

Steps GerbiczChain::advance_to(std::uint64_t iteration) {
  while (iteration_ < iteration) {
    const std::uint64_t stop =
        observer_ != nullptr ? observer_->stop_after(iteration_) : IterationObserver::kNever;
    const std::uint64_t count = std::min(stop, iteration) - iteration_;
    iteration_ += count;
    co_await ring_.square_and_triple(
        kData, count, bits_of(exponentiation_->triplings, place_of(iteration_), count));
    if (iteration_ == stop) co_await observer_->visit(stop);
  }
}

Steps GerbiczChain::check(GoodState& passed) {
  mpz_class product = ring_->read(kProduct);
  co_await kPause;
  ring_->load(kLeft, product);  // It is the CPU's copy that will be saved.
  co_await kPause;
  co_await ring_.square(kLeft, block_length_);
  co_await multiply_by_constants(kLeft);
  ring_->copy(kRight, kProduct);
  ring_->multiply(kRight, kData);
  const bool holds = ring_->equal(kLeft, kRight);
  const mpz_class data = ring_->read(kData);
  ring_.check_roundoff();
  // Zero satisfies the identity, but is no power of the start.
  if (data == 0 || product == 0) throw FailedCheck(Fault::kZero, "the residue had become zero");
  if (!holds) throw FailedCheck(Fault::kGerbicz, "the Gerbicz check failed");
  passed = {iteration_, std::move(product), res64(data)};
}

}  // namespace residuum::mersenne
