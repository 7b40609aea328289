// The arithmetic of kernels/jobs/trial/powers.cl, for one instruction set. Each limb has a lane of
// 64 bits.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace residuum::trial::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<std::uint64_t> kTag;
inline constexpr hn::ScalableTag<std::uint32_t> kHalfTag;
inline constexpr hn::ScalableTag<double> kRealTag;
using Limb = hn::Vec<decltype(kTag)>;
using Real = hn::Vec<decltype(kRealTag)>;

// A double from 2^52 up holds a whole number in its low bits.
inline constexpr double kWhole = 0x1p52;

HWY_INLINE Limb splat(std::uint64_t value) {
  return hn::Set(kTag, value);
}

// Of the low 32 bits of each.
HWY_INLINE Limb wide(Limb a, Limb b) {
  return hn::MulEven(hn::BitCast(kHalfTag, a), hn::BitCast(kHalfTag, b));
}

HWY_INLINE Limb low(Limb column) {
  return hn::And(column, splat((1U << kLimbBits) - 1));
}

HWY_INLINE Limb high(Limb column) {
  return hn::ShiftRight<kLimbBits>(column);
}

template <std::size_t kLimbs>
struct Power {
  // NOLINTBEGIN(modernize-avoid-c-arrays): a template's argument would lose the vectors' alignment.
  Limb q[kLimbs];
  Limb folder[kLimbs];  // 2^-30 modulo q.
  Limb x[kLimbs];
  Limb inverse;  // -1 / q modulo 2^30.

  HWY_INLINE static void carry(Limb* number, const Limb* columns) {
    Limb sum = columns[0];
    UNROLLED (i, kLimbs) {
      if (i > 0) sum = hn::Add(high(sum), columns[i]);
      number[i] = low(sum);
    }
  }

  HWY_INLINE static Real as_real(const Limb* number) {
    const Real whole = hn::Set(kRealTag, kWhole);
    Real real = hn::Zero(kRealTag);
    UNROLLED (i, kLimbs) {
      const Real limb = hn::Or(hn::BitCast(kRealTag, number[kLimbs - 1 - i]), whole);
      real = hn::MulAdd(real, hn::Set(kRealTag, 1U << kLimbBits), hn::Sub(limb, whole));
    }
    return real;
  }

  HWY_INLINE void set_candidates(const ClassBlock& block, Limb places) {
    Limb columns[kLimbs];
    UNROLLED (i, kLimbs) columns[i] = splat(block.first[i]);
    UNROLLED (i, 2) columns[i] = hn::Add(columns[i], wide(splat(block.step[i]), places));
    carry(q, columns);
    inverse = q[0];
    UNROLLED (i, 3) inverse = wide(inverse, hn::Sub(splat(2), wide(q[0], inverse)));
    inverse = low(hn::Sub(splat(0), inverse));
    UNROLLED (i, kLimbs)
      columns[i] = i + 1 < kLimbs ? wide(q[(i + 1) % kLimbs], inverse) : splat(0);
    columns[0] = hn::Add(columns[0], high(hn::Add(wide(q[0], inverse), splat(1))));
    carry(folder, columns);
  }

  HWY_INLINE void start(const Powering& plan) {
    const auto power = limbs_of(Uint128{1} << plan.level);
    UNROLLED (i, kLimbs) x[i] = splat(power[i]);
    const Real reciprocal = hn::Div(hn::Set(kRealTag, 1 - 0x1p-40), as_real(q));
    for (std::uint32_t left = plan.doublings; left > 0;) {
      const std::uint32_t bits = std::min(left, kLimbBits);
      const Real guess = hn::MulSub(hn::Mul(as_real(x), reciprocal), hn::Set(kRealTag, 1U << bits),
                                    hn::Set(kRealTag, 0.5));
      const Limb digit =
          hn::BitCast(kTag, hn::Add(hn::Max(guess, hn::Zero(kRealTag)), hn::Set(kRealTag, kWhole)));
      Limb columns[kLimbs];
      UNROLLED (i, kLimbs) {
        const Limb minus_q = hn::Sub(splat((1U << kLimbBits) - (i == 0 ? 0 : 1)), q[i]);
        columns[i] = hn::Add(hn::ShiftLeftSame(x[i], static_cast<int>(bits)), wide(digit, minus_q));
      }
      carry(x, columns);
      left -= bits;
    }
  }

  template <bool kDoubles>
  HWY_INLINE void square() {
    Limb columns[2 * kLimbs];
    UNROLLED (i, 2 * kLimbs) columns[i] = splat(0);
    const auto add = [&](std::size_t place, Limb term)
                         HWY_ATTR { columns[place] = hn::Add(columns[place], term); };
    UNROLLED (j, kLimbs) {
      const Limb once = kDoubles ? hn::Add(x[j], x[j]) : x[j];
      add(2 * j, wide(x[j], once));
      UNROLLED (i, j) add(i + j, wide(x[i], hn::Add(once, once)));
    }
    UNROLLED (i, kLimbs - 1) {
      add(i + 1, high(columns[i]));
      UNROLLED (j, kLimbs) add(i + 1 + j, wide(low(columns[i]), folder[j]));
    }
    const Limb multiple = low(wide(columns[kLimbs - 1], inverse));
    UNROLLED (j, kLimbs) add(kLimbs - 1 + j, wide(multiple, q[j]));
    add(kLimbs, high(columns[kLimbs - 1]));
    carry(x, columns + kLimbs);
  }
  // NOLINTEND(modernize-avoid-c-arrays)

  HWY_INLINE Limb fraction() {
    UNROLLED (i, kLimbs - 1) {
      const Limb multiple = low(wide(x[i], inverse));
      UNROLLED (j, kLimbs - i) x[i + j] = hn::Add(x[i + j], wide(multiple, q[j]));
      x[i + 1] = hn::Add(x[i + 1], high(x[i]));
    }
    return low(wide(x[kLimbs - 1], inverse));
  }
};

// Several vectors at once, since each squaring waits for the one before.
template <std::size_t kLimbs>
void find_fractions_with(const ClassBlock& block, std::span<std::uint64_t> values) {
  constexpr std::size_t kWays = 2;
  const Powering& plan = block.plan;
  const std::size_t lanes = hn::Lanes(kTag);
  for (std::size_t first = 0; first < values.size(); first += kWays * lanes) {
    std::array<Power<kLimbs>, kWays> powers;
    UNROLLED (way, kWays) {
      powers[way].set_candidates(block, hn::LoadU(kTag, &values[first + way * lanes]));
      powers[way].start(plan);
    }
    for (std::uint32_t i = plan.squarings; i > 0; --i) {
      if ((plan.exponent >> (i - 1) & 1) != 0) {
        UNROLLED (way, kWays) powers[way].template square<true>();
      } else {
        UNROLLED (way, kWays) powers[way].template square<false>();
      }
    }
    UNROLLED (way, kWays) hn::StoreU(powers[way].fraction(), kTag, &values[first + way * lanes]);
  }
}

inline void find_fractions(const ClassBlock& block, std::span<std::uint64_t> values) {
  limbs_for(block.plan.level) == 3 ? find_fractions_with<3>(block, values)
                                   : find_fractions_with<4>(block, values);
}

}  // namespace residuum::trial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
