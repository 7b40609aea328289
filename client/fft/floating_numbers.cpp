#include <fmt/core.h>

#include "client/fft/precise_root.hpp"

namespace residuum::mersenne {
namespace {

template <typename Real>
class FloatingConstants final : public Constants {
 public:
  explicit FloatingConstants(std::uint64_t words) : words_(words) {}

  Limbs weighted_root(RootIndex index, std::int64_t phase) const override {
    return rounded<Real>((precise_root(index) * precise_weight(phase, words_)).nearest());
  }
  Limbs twist(RootIndex index) const override {
    return rounded<Real>(precise_root(index).less_one().nearest());
  }

  Limbs rotation(RootIndex index) const override {
    const Precise precise = precise_root(index);
    const auto cosine = static_cast<Real>(precise.real.nearest());
    return rounded<Real>({cosine, cosine == 0 ? 0 : (precise.imag / Fixed::of(cosine)).nearest()});
  }

  Limbs reciprocal(std::int64_t integer) const override {
    return rounded<Real>(1 / static_cast<double>(integer));
  }

  void append_factors(std::vector<std::uint32_t>& table, std::uint64_t phase) const override {
    const Fixed weight = precise_weight(static_cast<std::int64_t>(phase), words_);
    // A power of two is divided out last, where it costs no bits.
    const auto power = static_cast<std::int64_t>(std::bit_ceil(words_));
    const double inverse =
        (Fixed::ratio(power, words_) / weight).nearest() * 2 / static_cast<double>(power);
    const auto halves =
        std::bit_cast<std::array<std::uint32_t, 6>>(rounded<Real>({weight.nearest(), inverse}));
    table.insert(table.end(), halves.begin(), halves.begin() + sizeof(Real) / 2);
  }

 private:
  std::uint64_t words_;
};

template <typename Real>
NumberType floating_numbers() {
  return {.kernel_files = {fmt::format("fp{}", 8 * sizeof(Real)), "floating", "floating_words"},
          .limbs = sizeof(Real) / 4,
          .constants_for =
              [](std::uint64_t words) { return std::make_shared<FloatingConstants<Real>>(words); },
          .needs_fp64 = sizeof(Real) == 8};
}

}  // namespace

NumberType fp64_numbers() {
  return floating_numbers<double>();
}

NumberType fp32_numbers() {
  return floating_numbers<float>();
}

}  // namespace residuum::mersenne
