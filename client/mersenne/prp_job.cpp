#include "client/mersenne/prp_job.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {
namespace {

constexpr Register kData{0};
constexpr Register kProduct{1};
constexpr Register kLeft{2};
constexpr Register kRight{3};

constexpr int kBase = 3;
constexpr std::uint64_t kLongestBlock = 1024;

}  // namespace

Steps PrpJob::attempt() {
  if (good_.iteration == 0) block_length_ = choose_block_length();
  co_await rebuild_data();
  // The last block runs past the last iteration, so that the check covers that too.
  std::optional<mpz_class> last_square;
  while (!last_square) {
    const std::uint64_t block_end = iteration_ + block_length_;
    ring_->multiply(kProduct, kData);
    if (last_iteration_ <= block_end) {
      co_await square_data_to(last_iteration_);
      // Going on from the host's copy makes the check vouch for the very value that is reported.
      last_square = ring_->read(kData);
      ring_->load(kData, *last_square);
    }
    co_await square_data_to(block_end);
    if (last_square || check_is_due()) co_await check();
  }
  const mpz_class residue = is_whole_ ? fermat_residue(*last_square, exponent_) : *last_square;
  finish(residue, residue == 1);
}

// Long blocks need fewer multiplications. But a check, a rebuild and the rest of a block each take
// up to a block's time, and a task that is told to quit waits for them.
std::uint64_t PrpJob::choose_block_length() const {
  constexpr double kMostSecondsPerBlock = 1;
  const double most = std::min(kMostSecondsPerBlock / ring_.seconds_per_squaring(),
                               std::sqrt(static_cast<double>(last_iteration_)));
  return std::bit_floor(
      std::clamp<std::uint64_t>(static_cast<std::uint64_t>(most), 2, kLongestBlock));
}

Steps PrpJob::rebuild_data() {
  ring_->load(kProduct, good_.product);
  if (good_.iteration == 0) {
    ring_->load(kData, kBase);
    co_return;
  }
  ring_->copy(kData, kProduct);
  for (std::uint64_t ones = 1; ones < block_length_; ones *= 2) {  // The data is D^(2^ones - 1).
    ring_->copy(kLeft, kData);
    co_await ring_.square(kData, ones);
    ring_->multiply(kData, kLeft);
  }
  ring_->load(kLeft, kBase);
  ring_->multiply(kData, kLeft);
  const std::string rebuilt = res64(ring_->read(kData));
  ring_.check_roundoff();
  if (rebuilt == good_.data_res64) co_return;
  // A failing device gives another wrong answer each time, and must not cost a good checkpoint.
  if (std::exchange(last_wrong_rebuild_, rebuilt) == rebuilt) {
    throw BadState("the data rebuilt from its product is not the data it recorded");
  }
  throw FailedCheck(Fault::kGerbicz, "the data rebuilt from the Gerbicz product was wrong");
}

Steps PrpJob::square_data_to(std::uint64_t iteration) {
  const std::uint64_t count = iteration - iteration_;
  iteration_ = iteration;
  co_await ring_.square(kData, count);
}

Steps PrpJob::check() {
  mpz_class product = ring_->read(kProduct);
  co_await kPause;
  ring_->load(kLeft, product);  // It is the host's copy that will be saved.
  co_await kPause;
  co_await ring_.square(kLeft, block_length_ - 1);
  co_await ring_.square(kLeft, 1, {.multiplier = kBase});
  ring_->copy(kRight, kProduct);
  ring_->multiply(kRight, kData);
  const bool holds = ring_->equal(kLeft, kRight);
  const mpz_class data = ring_->read(kData);
  ring_.check_roundoff();
  // Zero satisfies the identity, but no power of 3 is zero.
  if (data == 0 || product == 0) throw FailedCheck(Fault::kZero, "the residue had become zero");
  if (!holds) throw FailedCheck(Fault::kGerbicz, "the Gerbicz check failed");
  if (iteration_ >= last_iteration_) co_return;
  good_ = {iteration_, std::move(product), res64(data)};
  check_passed();
  forget_recent_faults();
  co_await kPause;
}

std::uint64_t PrpJob::roll_back(Fault /*fault*/) {
  return good_.iteration;
}

std::uint64_t PrpJob::restore_good_state(const Json& state) {
  good_ = {state.at("iteration").get<std::uint64_t>(), load_residue(state.at("product")),
           state.at("data_res64").get<std::string>()};
  block_length_ = state.at("block_length").get<std::uint64_t>();
  const bool is_sound = good_.iteration == 0
                            ? good_.product == 1
                            : std::has_single_bit(block_length_) && good_.product != 0 &&
                                  good_.iteration % block_length_ == 0 &&
                                  good_.iteration < last_iteration_;
  if (!is_sound) throw BadState("its counters do not fit together");
  return good_.iteration;
}

Json PrpJob::save_good_state() const {
  return {{"iteration", good_.iteration},
          {"block_length", block_length_},
          {"product", store_residue(good_.product)},
          {"data_res64", good_.data_res64}};
}

}  // namespace residuum::mersenne
