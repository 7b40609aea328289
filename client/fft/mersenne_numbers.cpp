#include <fmt/core.h>

#include <bit>

#include "client/fft/gaussian_field.hpp"
#include "client/fft/number_types.hpp"

namespace residuum::mersenne {
namespace {

using Element = GaussianField::Element;

// Of one field, or of both with the wider first.
class MersenneConstants final : public Constants {
 public:
  MersenneConstants(const std::vector<unsigned>& prime_bits, std::uint64_t words) : words_(words) {
    constexpr std::uint64_t kOrder = std::uint64_t{63} << 27;
    for (const unsigned bits : prime_bits)
      fields_.emplace_back((std::uint64_t{1} << bits) - 1, kOrder);
  }

  Limbs weighted_root(RootIndex index, std::int64_t phase) const override {
    return packed([&](const GaussianField& field) {
      const unsigned shift = shift_for(phase, static_cast<unsigned>(std::bit_width(field.prime())));
      return field.times(field.root(index.k, index.n), {std::uint64_t{1} << shift, 0});
    });
  }

  Limbs root_parts(RootIndex index) const override {
    return packed([&](const GaussianField& field) {
      const Element root = field.root(index.k, index.n);
      const Element inverse = field.root(index.n - index.k, index.n);
      const Element doubled{field.plus(root, inverse).x, field.minus(root, inverse).x};
      return field.times(doubled, field.reciprocal(2));
    });
  }

  Limbs reciprocal(std::int64_t integer) const override {
    return packed([&](const GaussianField& field) { return field.reciprocal(integer); });
  }

  // A factor holds a shift for each of the two primes.
  void append_factors(std::vector<std::uint32_t>& table, std::uint64_t phase) const override {
    const auto signed_phase = static_cast<std::int64_t>(phase);
    const std::int64_t halvings = std::countr_zero(words_ / 2);
    for (const std::int64_t each :
         {signed_phase, -signed_phase - halvings * static_cast<std::int64_t>(words_)}) {
      for (const unsigned order_of_two : {31U, 61U}) table.push_back(shift_for(each, order_of_two));
    }
  }

  Macros macros() const override {
    if (fields_.size() > 1) return {{"FIELD", "hybrid"}, {"FIRST", "m61"}, {"SECOND", "m31"}};
    return {{"FIELD", fmt::format("m{}", std::bit_width(fields_[0].prime()))}};
  }

 private:
  // The power of two that is 2^(phase / words).
  unsigned shift_for(std::int64_t phase, unsigned order_of_two) const {
    unsigned shift = 0;
    while ((static_cast<std::int64_t>(shift * words_) - phase) % order_of_two != 0) ++shift;
    return shift;
  }

  template <typename Compute>
  Limbs packed(Compute compute) const {
    Limbs limbs{};
    std::size_t count = 0;
    for (const GaussianField& field : fields_) {
      const Element element = compute(field);
      const bool is_wide = field.prime() > UINT32_MAX;
      limbs.at(count++) = is_wide ? element.x : element.x | element.y << 32;
      if (is_wide) limbs.at(count++) = element.y;
    }
    return limbs;
  }

  std::uint64_t words_;
  std::vector<GaussianField> fields_;
};

NumberType numbers_of(const std::vector<unsigned>& prime_bits, std::uint32_t limbs,
                      std::vector<std::string> kernel_files) {
  kernel_files.insert(kernel_files.end(), {"modular", "modular_words"});
  return {.kernel_files = std::move(kernel_files),
          .limbs = limbs,
          .constants_for =
              [prime_bits](std::uint64_t words) {
                return std::make_shared<MersenneConstants>(prime_bits, words);
              },
          .has_real_odd_roots = true};
}

}  // namespace

NumberType mersenne_numbers(unsigned bits) {
  return numbers_of({bits}, bits > 32 ? 2 : 1, {fmt::format("m{}", bits)});
}

NumberType m61_m31_numbers() {
  return numbers_of({61, 31}, 3, {"m61", "m31", "hybrid", "m61_m31"});
}

}  // namespace residuum::mersenne
