// One early stride of a queue, for one instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace residuum::collatz::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<std::uint64_t>;
using Vector = hn::Vec<Tag>;
inline constexpr Tag kTag;
inline constexpr std::size_t kLanes = hn::MaxLanes(kTag);

HWY_INLINE Vector masked(Vector a, std::uint64_t mask) {
  return hn::And(a, hn::Set(kTag, mask));
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Vector times_small(Vector a, Vector factor) {
  return a * factor;
}

HWY_INLINE Vector lower_half_up_to(Vector a, std::uint64_t limit) {
  return hn::Min(masked(a, UINT32_MAX), hn::Set(kTag, limit));
}

#else  // Most instruction sets multiply and compare halves alone.

HWY_INLINE auto halves_of(Vector a) {
  return hn::BitCast(hn::Repartition<std::uint32_t, Tag>(), a);
}

HWY_INLINE Vector times_small(Vector a, Vector factor) {
  const Vector upper = hn::MulEven(halves_of(hn::ShiftRight<32>(a)), halves_of(factor));
  return hn::MulEven(halves_of(a), halves_of(factor)) + hn::ShiftLeft<32>(upper);
}

HWY_INLINE Vector lower_half_up_to(Vector a, std::uint64_t limit) {
  return hn::BitCast(kTag, hn::Min(halves_of(a), halves_of(hn::Set(kTag, limit))));
}

#endif

// Moves the lanes that are kept to the front. Highway does that for whole lanes with a table, which
// GCC builds anew for each vector.
#if HWY_TARGET == HWY_SCALAR

template <typename Mask>
HWY_INLINE Vector compressed(Vector a, Mask /*is_kept*/) {
  return a;
}

#elif HWY_MAX_BYTES >= 64

template <typename Mask>
HWY_INLINE Vector compressed(Vector a, Mask is_kept) {
  const auto are_kept = hn::MaskFromVec(halves_of(hn::VecFromMask(kTag, is_kept)));
  return hn::BitCast(kTag, hn::Compress(halves_of(a), are_kept));
}

#else

alignas(HWY_MAX_BYTES) inline constexpr auto kKeptHalves = [] {
  std::array<std::array<std::uint32_t, 2 * kLanes>, 1 << kLanes> orders{};
  for (std::uint32_t mask = 0; mask < orders.size(); ++mask) {
    for (std::uint32_t half = 0, count = 0; half < 2 * kLanes; ++half) {
      if ((mask >> half / 2 & 1) != 0) orders[mask][count++] = half;
    }
  }
  return orders;
}();

template <typename Mask>
HWY_INLINE Vector compressed(Vector a, Mask is_kept) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(kTag, is_kept, bits.data());
  const auto order =
      hn::SetTableIndices(hn::Repartition<std::uint32_t, Tag>(), kKeptHalves[bits[0]].data());
  return hn::BitCast(kTag, hn::TableLookupLanes(halves_of(a), order));
}

#endif

inline void take_stride(Round& round) {
  const auto [table, rises, values, states, entries, given, passed_before] = round;
  // The last vector is filled with paths that miss every rise.
  const std::size_t size = hwy::RoundUpTo(given, kLanes);
  hn::StoreU(hn::Zero(kTag), kTag, values + given);
  hn::StoreU(hn::Set(kTag, kMissesPlace), kTag, states + given);
  // Plain loads, since SSE and NEON have no gather, and that of some other CPUs is slow.
  for (std::size_t first = 0; first < size; first += kLanes) {
    UNROLLED (i, kLanes) entries[first + i] = table[values[first + i] % kEntries];
  }
  Vector all_misses = hn::Zero(kTag);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < size; i += kLanes) {
    const Vector entry = hn::Load(kTag, entries + i);
    const Vector state = hn::Load(kTag, states + i);
    const Vector misses = masked(entry >> lower_half_up_to(state, 63), 15);
    all_misses = all_misses + misses;
    const auto is_up = misses == hn::Zero(kTag);
    const Vector value = times_small(hn::ShiftRight<kEarlyStrideSteps>(hn::Load(kTag, values + i)),
                                     masked(entry, 0xFFFF)) +
                         masked(hn::ShiftRight<kTermPlace>(entry), 0xFFFF);
    const Vector gain = masked(hn::ShiftRight<kOddStepsPlace - 2>(entry), 15 << 2);
    const Vector kept_states = compressed(state + gain - hn::Set(kTag, 4 * rises), is_up);
    const Vector kept_values = compressed(value, is_up);
    hn::StoreU(kept_states, kTag, states + kept);
    hn::StoreU(kept_values, kTag, values + kept);
    kept += hn::CountTrue(kTag, is_up);
  }
  round.size = kept;
  round.rises_passed = passed_before + size * rises - hn::GetLane(hn::SumOfLanes(kTag, all_misses));
}

}  // namespace residuum::collatz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
