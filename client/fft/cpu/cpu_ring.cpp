#include "client/fft/cpu/cpu_ring.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "client/fft/cpu/shared_passes.hpp"
#include "client/fft/limits.hpp"

namespace residuum::mersenne::cpu {
namespace {

class CpuRing final : public Ring {
 public:
  CpuRing(std::size_t length, std::uint32_t exponent, unsigned threads)
      : exponent_(exponent),
        passes_(length, exponent, threads),
        spectrum_(passes_.shape().spectrum_size()),
        in_order_(length) {}

  RingInfo info() const override {
    const std::size_t length = in_order_.size();
    return {std::string(transform().name),
            length,
            !transform().is_safe(length, exponent_),
            transform().roundoff_limit,
            length * sizeof(Word),
            length * sizeof(Word) + 3 * spectrum_.size() * sizeof(double)};
  }

  void load(Register target, const mpz_class& value) override {
    to_words(in_order_, value, exponent_);
    passes_.sort_into_strips(in_order_, words_to_write(target));
  }

  mpz_class read(Register source) override {
    passes_.sort_into_order(words_of(source), in_order_);
    return from_words(in_order_, exponent_);
  }

  // A value has more than one form in words.
  bool equal(Register a, Register b) override {
    return words_of(a) == words_of(b) || read(a) == read(b);
  }

  void copy(Register target, Register source) override {
    const Words& words = words_of(source);
    words_to_write(target) = words;
  }

  void subtract(Register target, Register from, Register term) override {
    const Words& minuend = words_of(from);
    const Words& subtrahend = words_of(term);
    passes_.subtract(minuend, subtrahend, words_to_write(target));
  }

  void square(Register target, std::uint64_t times, Affine then) override {
    then.require_small_terms();
    for (; times > 0; --times, then = then.after(1))
      start_product(target, RowStep::kSquare, spectrum_, then);
  }

  void prepare(Multiplicand target, Register source) override {
    Doubles& spectrum = multiplicands_[target];
    spectrum.resize(spectrum_.size());
    passes_.forward_columns(words_of(source), spectrum);
    passes_.rows(RowStep::kPrepare, spectrum, spectrum);
  }

  void multiply_prepared(Register target, Multiplicand factor) override {
    start_product(target, RowStep::kMultiply, multiplicands_.at(factor), {});
  }

  double take_roundoff() override {
    finish_product();
    return passes_.take_roundoff();
  }

  void keep_pace() override {}

 private:
  // It lacks its last pass, which the next product of that register can fuse with its own first.
  struct Unfinished {
    Register target;
    Affine then;
  };

  bool is_unfinished(Register target) const { return unfinished_ && unfinished_->target == target; }

  void start_product(Register target, RowStep step, const Doubles& factor, Affine then) {
    if (is_unfinished(target)) {
      passes_.fused_columns(spectrum_, registers_.at(target), unfinished_->then);
    } else {
      finish_product();
      passes_.forward_columns(registers_.at(target), spectrum_);
    }
    passes_.rows(step, spectrum_, factor);
    unfinished_ = {target, then};
  }

  void finish_product() {
    if (const auto product = std::exchange(unfinished_, std::nullopt))
      passes_.inverse_columns(spectrum_, registers_.at(product->target), product->then);
  }

  const Words& words_of(Register source) {
    if (is_unfinished(source)) finish_product();
    return registers_.at(source);
  }

  Words& words_to_write(Register target) {
    if (is_unfinished(target)) unfinished_.reset();
    return registers_.try_emplace(target, in_order_.size()).first->second;
  }

  std::uint32_t exponent_;
  SharedPasses passes_;
  Doubles spectrum_;
  std::optional<Unfinished> unfinished_;
  Words in_order_;  // Kept, because mapping fresh memory would cost more than filling it.
  std::map<Register, Words> registers_;
  std::map<Multiplicand, Doubles> multiplicands_;
};

Transform measured_transform(double bits_less) {
  Transform measured = transform_named("fp64");
  measured.max_bits = 24;
  measured.largest_exponents.clear();
  read_limits("cpu/limits.csv", {&measured, 1});
  for (auto& [length, largest] : measured.largest_exponents)
    largest = prime_up_to(largest - bits_less * static_cast<double>(length));
  return measured;
}

}  // namespace

// The table is that of AVX2. Other numbers of lanes round in other places, and SSE has no FMA.
const Transform& transform() {
  static const Transform as_measured = measured_transform(0);
  static const Transform with_margin = measured_transform(0.1);
  return vector_passes().unit.lanes == 4 ? as_measured : with_margin;
}

std::unique_ptr<Ring> make_ring(std::size_t length, std::uint32_t exponent, unsigned threads) {
  return std::make_unique<CpuRing>(length, exponent, threads);
}

}  // namespace residuum::mersenne::cpu
