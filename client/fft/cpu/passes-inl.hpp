// The FFT for one instruction set. Each of these files uses those before it.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
// clang-format off
#include "client/fft/cpu/points-inl.hpp"
#include "client/fft/cpu/butterflies-inl.hpp"
#include "client/fft/cpu/rows-inl.hpp"
#include "client/fft/cpu/columns-inl.hpp"
#include "client/fft/cpu/carry-inl.hpp"
// clang-format on

namespace residuum::mersenne::cpu::HWY_NAMESPACE {

inline void forward_columns(const Strips& strips, const Word* words, double* spectrum) {
  for (std::size_t strip = strips.run.first; strip < strips.run.end; ++strip) {
    weigh_strip(strips, strip, words, spectrum);
    forward_strip(strips.tables, strips.scratch, spectrum + 2 * strip * kPoint);
  }
}

inline double inverse_columns(const Strips& strips, double* spectrum, Word* words,
                              const CarryTerms& terms, bool is_fused) {
  double roundoff = 0;
  for (std::size_t strip = strips.run.first; strip < strips.run.end; ++strip) {
    double* const in_spectrum = spectrum + 2 * strip * kPoint;
    inverse_strip(strips.tables, strips.scratch, in_spectrum);
    if (strip == terms.strip) strips.carries[terms.carry] += terms.addend;
    const bool goes_forward = is_fused && strip != strips.run.first;
    const auto carry = goes_forward ? carry_strip<true> : carry_strip<false>;
    roundoff = std::max(roundoff, carry(strips, strip, terms.multiplier, words, spectrum));
    if (goes_forward) forward_strip(strips.tables, strips.scratch, in_spectrum);
  }
  return roundoff;
}

inline Passes passes_of_target() {
  constexpr std::size_t kRegisters = HWY_ARCH_ARM_A64 || kLanes >= 8 ? 32 : 16;
  return {{kLanes, kRegisters}, forward_columns, rows, inverse_columns, subtract, absorb_carries};
}

}  // namespace residuum::mersenne::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
