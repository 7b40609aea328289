// A residue as balanced digits in the irrational base 2^(p / length): word j starts at bit
// ceil(j p / length), so that words come in two sizes, one bit apart.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <span>

namespace residuum::mersenne {

using Word = std::int32_t;
using WideWord = std::int64_t;

inline std::uint64_t word_with_bit(std::uint32_t bit, std::uint32_t exponent, std::size_t length) {
  return std::uint64_t{bit} * length / exponent;
}

inline std::uint64_t first_bit_of(std::uint64_t word, std::uint32_t exponent, std::size_t length) {
  return (word * exponent + length - 1) / length;
}

// A word of b bits lies in [-2^(b-1), 2^(b-1)), except that the first may be one more.
void to_words(std::span<Word> words, const mpz_class& residue, std::uint32_t exponent);
void to_words(std::span<WideWord> words, const mpz_class& residue, std::uint32_t exponent);

// Takes words of any size, and gives the residue in [0, 2^p - 1).
mpz_class from_words(std::span<const Word> words, std::uint32_t exponent);
mpz_class from_words(std::span<const WideWord> words, std::uint32_t exponent);

}  // namespace residuum::mersenne
