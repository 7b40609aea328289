// Fermat's test to base 3, under Gerbicz's check.
//
// Write R(k) for 3^(2^k) and L for the block length. At a multiple k of L the product
// D = R(0) R(L) ... R(k - L) satisfies D R(k) = 3 D^(2^L). An error anywhere breaks that.
#pragma once

#include <optional>

#include "client/mersenne/test_job.hpp"

namespace residuum::mersenne {

class PrpJob final : public TestJob {
 public:
  static constexpr double kMostRoundoff = kAnyRoundoff;

  using TestJob::TestJob;

  bool is_settled() const override { return iteration_ == good_.iteration; }
  std::size_t checkpoint_bytes() const override { return exponent_ / 8; }

 private:
  // R(k) itself is not kept: it equals 3 D^(2^L - 1). Any product would pass the next check with
  // data rebuilt from it, so the low bits of the true data are kept to compare with.
  struct GoodState {
    std::uint64_t iteration = 0;
    mpz_class product = 1;
    std::string data_res64;
  };

  Steps attempt() override;
  std::uint64_t roll_back(Fault fault) override;
  std::uint64_t restore_good_state(const Json& state) override;
  Json save_good_state() const override;

  std::uint64_t choose_block_length() const;
  Steps rebuild_data();
  Steps square_data_to(std::uint64_t iteration);
  Steps check();

  GoodState good_;
  std::uint64_t block_length_ = 0;  // Chosen when the first block starts.
  std::optional<std::string> last_wrong_rebuild_;
};

}  // namespace residuum::mersenne
