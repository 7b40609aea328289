// Between words and weighted numbers: weights, rounding and carries, a strip at a time.

namespace residuum::mersenne::cpu::HWY_NAMESPACE {

using Bits = hn::Vec<hn::RebindToUnsigned<Tag>>;
inline constexpr hn::RebindToUnsigned<Tag> kBitsTag;
inline constexpr hn::Rebind<Word, Tag> kWordTag;
inline constexpr int kMantissaBits = 52;
// Adding this rounds a number below 2^51 to an integer.
inline constexpr double kShift = 0x3p51;

HWY_INLINE Bits bits_of(Real value) {
  return hn::BitCast(kBitsTag, value);
}

HWY_INLINE Real load_words(const Word* from) {
  return hn::PromoteTo(kTag, hn::Load(kWordTag, from));
}

HWY_INLINE void store_words(Real digits, Word* to) {
  hn::Store(hn::DemoteTo(kWordTag, digits), kWordTag, to);
}

struct Weight {
  Real forward;
  Real inverse;
};

// The weights and the sizes of a strip's words.
class StripWeights {
 public:
  HWY_INLINE StripWeights(const Tables& tables, std::size_t strip)
      : of_columns_(load<2>(&tables.column_weights[2 * strip * kPoint], kPoint)),
        big_weights_end_(splat(tables.big_weights_end)),
        bases_{splat(tables.small_base), splat(2 * tables.small_base)},
        inverse_bases_{splat(1 / tables.small_base), splat(0.5 / tables.small_base)},
        of_rows_(tables.row_weights.data()) {}

  // The lowest bit of the product's exponent tells whether it has reached 4.
  HWY_INLINE Weight at(std::size_t place, std::size_t column) const {
    const Bits forward = bits_of(splat(of_rows_[2 * place]) * of_columns_[column].real);
    const Bits inverse = bits_of(splat(of_rows_[2 * place + 1]) * of_columns_[column].imag);
    const Bits excess = hn::And(forward, hn::Set(kBitsTag, std::uint64_t{1} << kMantissaBits));
    return {hn::BitCast(kTag, forward - excess), hn::BitCast(kTag, inverse + excess)};
  }

  // Returns the balanced digit, and leaves the carry in `sum`.
  HWY_INLINE Real take_digit(Real& sum, const Weight& weight) const {
    const auto is_big = weight.forward < big_weights_end_;
    const Real inverse_base = hn::IfThenElse(is_big, inverse_bases_[1], inverse_bases_[0]);
    const Real whole = sum;
    sum = hn::MulAdd(whole, inverse_base, splat(kShift)) - splat(kShift);
    return hn::NegMulAdd(sum, hn::IfThenElse(is_big, bases_[1], bases_[0]), whole);
  }

 private:
  Points<2> of_columns_;
  Real big_weights_end_;
  std::array<Real, 2> bases_;
  std::array<Real, 2> inverse_bases_;
  const double* of_rows_;
};

class Rounder {
 public:
  HWY_INLINE Rounder() : largest_(hn::Zero(kTag)), stray_bits_(hn::Zero(kBitsTag)) {}

  HWY_INLINE Real rounded_product(Real value, Real factor) {
    const Real shifted = hn::MulAdd(value, factor, splat(kShift));
    const Real nearest = shifted - splat(kShift);
    largest_ = hn::Max(largest_, hn::Abs(hn::NegMulAdd(value, factor, nearest)));
    stray_bits_ = hn::Or(stray_bits_, hn::Xor(bits_of(shifted), bits_of(splat(kShift))));
    return nearest;
  }

  // Where the shift's exponent changed, the value was too large to round, or not a number at all.
  HWY_INLINE double roundoff() const {
    const auto has_kept = hn::ShiftRight<kMantissaBits>(stray_bits_) == hn::Zero(kBitsTag);
    return hn::AllTrue(kBitsTag, has_kept) ? hn::GetLane(hn::MaxOfLanes(kTag, largest_)) : 0.5;
  }

 private:
  Real largest_;
  Bits stray_bits_;
};

// A strip is scattered over all rows, where no CPU would foresee it. So the next is fetched a point
// at a time, by loops that leave memory idle.
HWY_INLINE void prefetch_next_strip(const double* in_spectrum, std::size_t pitch,
                                    std::size_t place) {
  prefetch(in_spectrum + place / 2 * pitch + (2 + place % 2) * kPoint);
}

inline void weigh_strip(const Strips& strips, std::size_t strip, const Word* words,
                        const double* spectrum) {
  const Shape& shape = strips.tables.shape;
  const StripWeights weights(strips.tables, strip);
  const std::size_t length = shape.column_length;
  const std::size_t pitch = shape.row_pitch();
  double* const scratch = strips.scratch;
  words += strip * shape.strip_size();
  for (std::size_t place = 0; place < length; ++place) {
    prefetch_next_strip(spectrum + 2 * strip * kPoint, pitch, place);
    UNROLLED (column, 2) {
      const std::size_t at = place * kPoint + column * kLanes;
      hn::Store(load_words(words + at) * weights.at(place, column).forward, kTag, scratch + at);
    }
  }
}

// Leaves the digits in the scratch, weighted, or else in the words. Returns the largest round-off.
template <bool kWeighs>
double carry_strip(const Strips& strips, std::size_t strip, double multiplier, Word* words,
                   const double* spectrum) {
  const Shape& shape = strips.tables.shape;
  const StripWeights weights(strips.tables, strip);
  const std::size_t length = shape.column_length;
  const std::size_t pitch = shape.row_pitch();
  double* const scratch = strips.scratch;
  double* const carries = strips.carries;
  words += strip * shape.strip_size();
  Rounder rounder;
  for (std::size_t place = 0; place < length; ++place) {
    prefetch_next_strip(spectrum + 2 * strip * kPoint, pitch, place);
    Real sum = hn::Load(kTag, carries + place * kLanes);
    UNROLLED (column, 2) {
      const std::size_t at = place * kPoint + column * kLanes;
      const Weight weight = weights.at(place, column);
      const Real coefficient =
          rounder.rounded_product(hn::Load(kTag, scratch + at), weight.inverse);
      sum = hn::MulAdd(coefficient, splat(multiplier), sum);
      const Real digit = weights.take_digit(sum, weight);
      kWeighs ? hn::Store(digit * weight.forward, kTag, scratch + at)
              : store_words(digit, words + at);
    }
    hn::Store(sum, kTag, carries + place * kLanes);
  }
  return rounder.roundoff();
}

inline void subtract(const Strips& strips, const Word* from, const Word* term, Word* words) {
  const std::size_t length = strips.tables.shape.column_length;
  double* const carries = strips.carries;
  for (std::size_t strip = strips.run.first; strip < strips.run.end; ++strip) {
    const StripWeights weights(strips.tables, strip);
    for (std::size_t place = 0; place < length; ++place) {
      Real sum = hn::Load(kTag, carries + place * kLanes);
      UNROLLED (column, 2) {
        const std::size_t at = (strip * length + place) * kPoint + column * kLanes;
        sum = sum + (load_words(from + at) - load_words(term + at));
        store_words(weights.take_digit(sum, weights.at(place, column)), words + at);
      }
      hn::Store(sum, kTag, carries + place * kLanes);
    }
  }
}

// The second word takes all that the first cannot. As a rule that is far less than its own size.
inline double absorb_carries(const Strips& strips, Word* words) {
  const Shape& shape = strips.tables.shape;
  const StripWeights weights(strips.tables, strips.run.first);
  words += strips.run.first * shape.strip_size();
  Real largest = hn::Zero(kTag);
  for (std::size_t place = 0; place < shape.column_length; ++place, words += kPoint) {
    Real sum = hn::Load(kTag, strips.carries + place * kLanes) + load_words(words);
    store_words(weights.take_digit(sum, weights.at(place, 0)), words);
    sum = sum + load_words(words + kLanes);
    store_words(sum, words + kLanes);
    largest = hn::Max(largest, hn::Abs(sum));
  }
  return hn::GetLane(hn::MaxOfLanes(kTag, largest)) <= INT32_MAX ? 0 : 0.5;
}

}  // namespace residuum::mersenne::cpu::HWY_NAMESPACE
