// From words to weighted FP64 numbers, and back.
//
// The weight of a word is 2^(phase / WORDS): the product of a factor for its row and a factor for
// its column, halved if their phases wrapped. The table holds each factor beside its inverse.

typedef struct {
  global const double2* factors;
  global const uint* phases;
} Weights;

INLINE double2 column_weights(Weights weights, uint column) {
  global const double2* factors = weights.factors + column_entry(column);
  return (double2)(factors[0].x, factors[1].x);
}

// These also undo the scaling of the transform.
INLINE double2 column_inverse_weights(Weights weights, uint column) {
  global const double2* factors = weights.factors + column_entry(column);
  return (double2)(factors[0].y, factors[1].y);
}

INLINE double2 point_weights(double row, double2 column, Place place, double if_wrapped) {
  const double2 adjusted = column * if_wrapped;
  return row * (double2)(place.wrapped.x ? adjusted.x : column.x,
                         place.wrapped.y ? adjusted.y : column.y);
}

INLINE uint upper_half(double value) {
  return (uint)(as_ulong(value) >> 32);
}

// Round-off is kept as the upper half of a double, which orders like an integer.
typedef struct {
  uint largest;
  uint stray_exponents;
} Roundoff;

// Adding 1.5 * 2^52 leaves the nearest integer in the mantissa, provided that the exponent stays
// as it is. Where it does not, the value was too large to round, or not a number at all.
INLINE long round_product(double value, double weight, Roundoff* roundoff) {
  const double shift = 0x1.8p52;
  const double shifted = fma(value, weight, shift);
  const double error = fma(value, weight, shift - shifted);
  roundoff->largest = max(roundoff->largest, upper_half(error) & 0x7FFFFFFF);
  roundoff->stray_exponents |= upper_half(shifted) ^ upper_half(shift);
  return as_long(as_ulong(shifted) - as_ulong(shift));
}

INLINE uint worst_roundoff(Roundoff roundoff) {
  return roundoff.stray_exponents >> 20 != 0 ? upper_half(0.5) : roundoff.largest;
}
