#include "client/fft/words.hpp"

#include "core/base/integer.hpp"
#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {
namespace {

mpz_class signed_to_mpz(std::int64_t value) {
  const auto bits = static_cast<std::uint64_t>(value);
  const std::uint64_t size = value < 0 ? 0 - bits : bits;
  return to_mpz(size) * (value < 0 ? -1 : 1);
}

// Yields the size of each word in turn, without dividing.
class WordSizes {
 public:
  WordSizes(std::uint32_t exponent, std::size_t length)
      : length_(length),
        small_(static_cast<unsigned>(exponent / length)),
        big_count_(exponent % length) {}

  unsigned next() {
    const bool big = phase_ < big_count_;
    phase_ += (big ? length_ : 0) - big_count_;
    return small_ + (big ? 1 : 0);
  }

 private:
  std::size_t length_;
  unsigned small_;
  std::size_t big_count_;
  std::size_t phase_ = 0;
};

std::uint64_t low_bits(std::uint64_t value, unsigned bits) {
  return value & ((std::uint64_t{1} << bits) - 1);
}

template <typename Digit>
mpz_class sum_of(std::span<const Digit> words, std::uint32_t exponent) {
  const mp_size_t limb_count = exponent / 64 + 1;
  mpz_class value;
  mp_limb_t* limb = mpz_limbs_write(value.get_mpz_t(), limb_count);
  WordSizes sizes(exponent, words.size());
  Uint128 pending = 0;
  unsigned pending_bits = 0;
  std::int64_t carry = 0;
  for (const Digit word : words) {
    const unsigned bits = sizes.next();
    carry += word;
    pending |= Uint128{low_bits(static_cast<std::uint64_t>(carry), bits)} << pending_bits;
    pending_bits += bits;
    carry >>= bits;
    if (pending_bits >= 64) {
      *limb++ = static_cast<mp_limb_t>(pending);
      pending >>= 64;
      pending_bits -= 64;
    }
  }
  *limb = static_cast<mp_limb_t>(pending);
  mpz_limbs_finish(value.get_mpz_t(), limb_count);
  value += signed_to_mpz(carry);
  return reduce(std::move(value), exponent);
}

template <typename Digit>
void cut_into(std::span<Digit> words, const mpz_class& residue, std::uint32_t exponent) {
  const mpz_class reduced = reduce(residue, exponent);
  WordSizes sizes(exponent, words.size());
  Uint128 pending = 0;
  unsigned pending_bits = 0;
  mp_size_t next_limb = 0;
  Digit carry = 0;
  for (Digit& word : words) {
    const unsigned bits = sizes.next();
    if (pending_bits < bits) {
      pending |= Uint128{mpz_getlimbn(reduced.get_mpz_t(), next_limb++)} << pending_bits;
      pending_bits += 64;
    }
    word = static_cast<Digit>(low_bits(static_cast<std::uint64_t>(pending), bits)) + carry;
    carry = word >= (Digit{1} << bits) / 2 ? 1 : 0;
    word -= carry << bits;
    pending >>= bits;
    pending_bits -= bits;
  }
  words.front() += carry;  // 2^p = 1.
}

}  // namespace

void to_words(std::span<Word> words, const mpz_class& residue, std::uint32_t exponent) {
  cut_into(words, residue, exponent);
}

void to_words(std::span<WideWord> words, const mpz_class& residue, std::uint32_t exponent) {
  cut_into(words, residue, exponent);
}

mpz_class from_words(std::span<const Word> words, std::uint32_t exponent) {
  return sum_of(words, exponent);
}

mpz_class from_words(std::span<const WideWord> words, std::uint32_t exponent) {
  return sum_of(words, exponent);
}

}  // namespace residuum::mersenne
