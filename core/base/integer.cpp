#include "core/base/integer.hpp"

#include <algorithm>
#include <bit>

#include "core/base/narrow.hpp"

namespace residuum {

static_assert(GMP_NUMB_BITS == 64 && std::endian::native == std::endian::little,
              "limbs are copied as little-endian 64-bit words");

mpz_class to_mpz(Uint128 value) {
  mpz_class result;
  mpz_import(result.get_mpz_t(), 1, -1, sizeof value, 0, 0, &value);
  return result;
}

std::uint64_t low_64_bits(const mpz_class& value) {
  return mpz_getlimbn(value.get_mpz_t(), 0);
}

Uint128 to_uint128(const mpz_class& value) {
  return Uint128{low_64_bits(value >> 64)} << 64 | low_64_bits(value);
}

mpz_class power_of_two(std::uint64_t exponent) {
  mpz_class result;
  mpz_setbit(result.get_mpz_t(), to_uint32(exponent));
  return result;
}

// Copies only the limbs that it needs, since the value may be huge.
mpz_class bits_of(const mpz_class& value, std::int64_t lowest, std::uint64_t count) {
  const auto first = static_cast<std::uint64_t>(std::max<std::int64_t>(lowest, 0));
  const std::size_t limbs = mpz_size(value.get_mpz_t());
  mpz_class bits;
  if (first / 64 >= limbs) return bits;
  mpz_import(bits.get_mpz_t(), std::min(limbs - first / 64, count / 64 + 2), -1, 8, 0, 0,
             mpz_limbs_read(value.get_mpz_t()) + first / 64);
  bits >>= first % 64;
  if (lowest < 0) bits <<= to_uint32(static_cast<std::uint64_t>(-lowest));
  mpz_fdiv_r_2exp(bits.get_mpz_t(), bits.get_mpz_t(), to_uint32(count));
  return bits;
}

Bytes to_bytes(const mpz_class& value) {
  if (value == 0) return {};
  const auto* first = reinterpret_cast<const std::uint8_t*>(mpz_limbs_read(value.get_mpz_t()));
  return {first, first + (mpz_sizeinbase(value.get_mpz_t(), 2) + 7) / 8};
}

mpz_class from_bytes(ByteView bytes) {
  mpz_class result;
  mpz_import(result.get_mpz_t(), bytes.size(), -1, 1, 0, 0, bytes.data());
  return result;
}

std::optional<mpz_class> parse_decimal(std::string_view text) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  if (text.empty() || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  return mpz_class(std::string(text), 10);
}

std::string with_commas(const std::string& digits) {
  std::string text;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > 0 && (digits.size() - i) % 3 == 0) text += ',';
    text += digits[i];
  }
  return text;
}

std::string with_commas(std::uint64_t value) {
  return with_commas(std::to_string(value));
}

}  // namespace residuum
