#include <fmt/core.h>

#include "client/fft/precise_root.hpp"

namespace residuum::mersenne {
namespace {

template <typename Real>
class FloatingConstants final : public Constants {
 public:
  explicit FloatingConstants(std::uint64_t words) : words_(words) {}

  Limbs weighted_root(RootIndex index, std::int64_t phase) const override {
    return rounded<Real>(precise_root(index) * std::exp2(phase / words_));
  }
  Limbs twist(RootIndex index) const override { return rounded<Real>(precise_root(index) - 1.0L); }

  Limbs rotation(RootIndex index) const override {
    const Precise precise = precise_root(index);
    const auto cosine = static_cast<Real>(precise.real());
    return rounded<Real>({cosine, cosine == 0 ? 0 : precise.imag() / cosine});
  }

  Limbs reciprocal(std::int64_t integer) const override { return rounded<Real>(1.0L / integer); }

  void append_factors(std::vector<std::uint32_t>& table, std::uint64_t phase) const override {
    const long double weight = std::exp2(phase / words_);
    const long double scale = words_ / 2;
    const auto halves =
        std::bit_cast<std::array<std::uint32_t, 6>>(rounded<Real>({weight, 1 / (weight * scale)}));
    table.insert(table.end(), halves.begin(), halves.begin() + sizeof(Real) / 2);
  }

 private:
  long double words_;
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
