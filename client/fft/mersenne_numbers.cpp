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

  Limbs root(RootIndex index) const override {
    return packed([&](const GaussianField& field) { return field.root(index.k, index.n); });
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
  void append_factors(std::vector<std::uint32_t>& table, std::uint64_t phase,
                      FactorOf line) const override {
    const auto halvings =
        static_cast<std::uint64_t>(line == FactorOf::kColumn ? std::countr_zero(words_ / 2) : 0);
    for (const bool inverse : {false, true}) {
      for (const std::uint64_t order_of_two : {31U, 61U}) {
        std::uint64_t shift = 0;
        while (shift * words_ % order_of_two != phase % order_of_two) ++shift;
        if (inverse) shift = (2 * order_of_two - shift - halvings) % order_of_two;
        table.push_back(static_cast<std::uint32_t>(shift));
      }
    }
  }

  Macros macros() const override {
    if (fields_.size() > 1) return {{"FIELD", "hybrid"}, {"FIRST", "m61"}, {"SECOND", "m31"}};
    return {{"FIELD", fmt::format("m{}", std::bit_width(fields_[0].prime()))}};
  }

 private:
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
