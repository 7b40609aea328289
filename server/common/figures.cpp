#include "server/common/figures.hpp"

#include <fmt/format.h>

namespace residuum::server {

std::string rounded(double amount) {
  return amount < 10 ? fmt::format("{:.2g}", amount) : with_commas(fmt::format("{:.0f}", amount));
}

std::string in_megabytes(double bytes) {
  return bytes < 1e9 ? rounded(bytes / 1e6) + " MB" : rounded(bytes / 1e9) + " GB";
}

std::string spelt(const mpz_class& bound) {
  constexpr std::size_t kLongBits = 40;
  constexpr std::size_t kRoundBits = 20;
  if (bound <= 1000) return with_commas(bound.get_str());
  const std::size_t top = mpz_sizeinbase(bound.get_mpz_t(), 2) - 1;
  const std::size_t zeros = mpz_scan1(bound.get_mpz_t(), 0);
  if (zeros == top) return fmt::format("2^{}", top);
  if (top < kLongBits || zeros < kRoundBits) return with_commas(bound.get_str());
  // Of the two powers around it, the nearer.
  const bool is_below = zeros + 1 < top && mpz_tstbit(bound.get_mpz_t(), top - 1) != 0;
  const std::size_t power = is_below ? top + 1 : top;
  const mpz_class multiple = abs(bound - power_of_two(power)) >> zeros;
  return fmt::format("2^{} {} {}2^{}", power, is_below ? '-' : '+',
                     multiple == 1 ? "" : with_commas(multiple.get_str()) + " × ", zeros);
}

}  // namespace residuum::server
