// The primes of the hybrid FFT and NTT depend on the length.
//
// Let p + 1 be a multiple of 8 and of the number of points. Then GF(p^2) has the roots of unity for
// the transform, each of norm 1. And 2 is a square, whose order divides (p - 1) / 2 and so is prime
// to the length; so it has the roots that the weights need.
#include <fmt/format.h>

#include <numeric>
#include <span>

#include "client/fft/gaussian_field.hpp"
#include "client/fft/precise_root.hpp"
#include "core/base/integer.hpp"
#include "core/base/primes.hpp"

namespace residuum::mersenne {
namespace {

// As kernels/fft/numbers/primes.cl needs them, for sums of eight and for its Barrett reduction.
constexpr std::uint64_t kMaxPrime = (1 << 28) - (1 << 19);
constexpr std::uint64_t kMinPrime = 1 << 26;
constexpr std::int64_t kMontgomeryScale = std::int64_t{1} << 32;
// 2^MAX_WRAPS, by which the kernels scale a word before they halve it.
constexpr unsigned kWordScale = 8;

std::uint64_t order_for(std::uint64_t words) {
  return std::lcm(words / 2, 8);
}

// The largest. A long length may have fewer than `count`.
std::vector<std::uint64_t> primes_for_length(std::uint64_t words, unsigned count) {
  const std::uint64_t order = order_for(words);
  if (order == 0) return {};
  std::vector<std::uint64_t> primes;
  for (std::uint64_t next = kMaxPrime / order * order; next > kMinPrime && primes.size() < count;
       next -= order) {
    if (is_prime(next - 1)) primes.push_back(next - 1);
  }
  return primes;
}

std::uint64_t inverse_modulo(const mpz_class& value, std::uint64_t modulus) {
  mpz_class inverse;
  mpz_invert(inverse.get_mpz_t(), value.get_mpz_t(), to_mpz(modulus).get_mpz_t());
  return low_64_bits(inverse);
}

// Times 2^32, and at most p/2 in size.
std::uint32_t in_montgomery_form(std::uint64_t value, std::uint64_t prime) {
  const std::uint64_t remainder = value % prime * kMontgomeryScale % prime;
  return static_cast<std::uint32_t>(remainder > prime / 2 ? remainder - prime : remainder);
}

class PrimeConstants final : public Constants {
 public:
  PrimeConstants(std::uint64_t words, unsigned count) : words_(words) {
    for (const std::uint64_t prime : primes_for_length(words, count)) {
      fields_.emplace_back(prime, order_for(words));
      modulus_ *= prime;
    }
    if (fields_.size() < count) throw std::invalid_argument("that length has too few primes");
  }

  Limbs weighted_root(RootIndex index, std::int64_t phase) const override {
    return packed((precise_root(index) * precise_weight(phase, words_)).nearest(),
                  [&](const GaussianField& field) {
                    return field.times(field.root(index.k, index.n),
                                       {modular_weight(field.prime(), phase), 0});
                  });
  }
  Limbs twist(RootIndex index) const override {
    return packed(precise_root(index).less_one().nearest(),
                  [&](const GaussianField& field) { return field.root(index.k, index.n); });
  }
  Limbs reciprocal(std::int64_t integer) const override {
    return packed(1 / static_cast<double>(integer),
                  [&](const GaussianField& field) { return field.reciprocal(integer); });
  }

  void append_factors(std::vector<std::uint32_t>& table, std::uint64_t phase) const override {
    // The real part is the factor, and the imaginary part its inverse.
    const Limbs both =
        packed(float_factors(static_cast<std::int64_t>(phase)), [&](const GaussianField& field) {
          return modular_factors(field.prime(), static_cast<std::int64_t>(phase));
        });
    for (const unsigned shift : {0U, 32U}) {
      for (const std::uint64_t limb : std::span(both).first(fields_.size() + 1))
        table.push_back(static_cast<std::uint32_t>(limb >> shift));
      if (fields_.size() == 2) table.push_back(0);  // Alignment.
    }
  }

  Macros macros() const override {
    Macros macros = {{"PRIMES", std::to_string(fields_.size())},
                     {"MODULUS", fmt::format("{}L", modulus_)}};
    for (const GaussianField& field : fields_) {
      const mpz_class prime = to_mpz(field.prime());
      macros["PRIME_LIST"] += fmt::format("{},", field.prime());
      macros["NEGATED_INVERSES"] += fmt::format("{}u,", inverse_modulo(-prime, kMontgomeryScale));
      macros["COFACTORS"] += fmt::format("{},", modulus_ / field.prime());
    }
    return macros;
  }

 private:
  template <typename Compute>
  Limbs packed(std::complex<double> approximation, Compute compute) const {
    Limbs limbs = rounded<float>(approximation);
    for (std::size_t count = 1; const GaussianField& field : fields_) {
      const GaussianField::Element element = compute(field);
      limbs.at(count++) = in_montgomery_form(element.x, field.prime()) |
                          std::uint64_t{in_montgomery_form(element.y, field.prime())} << 32;
    }
    return limbs;
  }

  std::uint64_t modular_weight(std::uint64_t prime, std::int64_t phase) const {
    if (phase == 0) return 1;  // As for nearly all roots.
    const std::uint64_t order = prime / 2;
    const auto turns = static_cast<std::uint64_t>(phase + static_cast<std::int64_t>(order));
    return power_modulo(2, turns * inverse_modulo(to_mpz(words_), order) % order, prime);
  }

  // Words are scaled down on their way in, or their squares could outgrow a float.
  std::complex<double> float_factors(std::int64_t phase) const {
    const double weight = precise_weight(phase, words_).nearest();
    const double scale = std::ldexp(1.0, -14 * static_cast<int>(fields_.size()));
    const double divisor = static_cast<double>(words_) * static_cast<double>(modulus_);
    return {weight * scale / kWordScale, 2 / (weight * scale * scale * divisor)};
  }

  // The square of the spectrum loses a factor 2^32, and so does a wide word on its way in.
  GaussianField::Element modular_factors(std::uint64_t prime, std::int64_t phase) const {
    const std::uint64_t weight = modular_weight(prime, phase);
    const std::uint64_t scale = (fields_.size() > 1 ? kMontgomeryScale : prime + 1) / kWordScale;
    const mpz_class divisor = to_mpz(weight) * to_mpz(words_ / 2) * to_mpz(modulus_ / prime);
    return {weight * scale, inverse_modulo(divisor, prime) * kMontgomeryScale};
  }

  std::uint64_t words_;
  std::vector<GaussianField> fields_;
  std::uint64_t modulus_ = 1;
};

}  // namespace

NumberType fp32_with_primes(unsigned count) {
  return {.kernel_files = {"primes", "fp32_primes", "fp32_primes_words"},
          .limbs = count + 1,
          .constants_for = [count](std::uint64_t words) {
            return std::make_shared<PrimeConstants>(words, count);
          }};
}

}  // namespace residuum::mersenne
