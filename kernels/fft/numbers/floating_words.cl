// From words to weighted floating-point numbers, and back.

#define TOP_PLACE 63

typedef Real Factor;

// Round-off is kept as the leading bits of a number, which order like an integer.
typedef struct {
  uint largest;
  uint stray_exponents;
} Roundoff;

INLINE Real times_power_of_two(Real a, int exponent) {
  return with_leading_bits(a, leading_bits(a) + exponent * (1 << LEADING_MANTISSA_BITS));
}

INLINE Real weighted(Word word, Factor factor, uint wraps) {
  return (Real)word * times_power_of_two(factor, -(int)wraps);
}

// Adding the shift leaves the nearest integer in the mantissa, provided that the exponent stays as
// it is. Where it does not, the value was too large to round, or not a number at all.
INLINE Coefficient unweighted(Real value, Factor factor, uint wraps, Roundoff* roundoff) {
  const Real weight = times_power_of_two(factor, (int)wraps);
  const Real shift = (Real)(3L << (MANTISSA_BITS - 1));
  const Real shifted = fma(value, weight, shift);
  const Real error = fma(value, weight, shift - shifted);
  roundoff->largest = max(roundoff->largest, leading_bits(error) & 0x7FFFFFFF);
  roundoff->stray_exponents |= leading_bits(shifted) ^ leading_bits(shift);
  const Coefficient coefficient = {as_long((ulong)bits_of(shifted) - (ulong)bits_of(shift)), 0};
  return coefficient;
}

INLINE float worst_roundoff(Roundoff roundoff) {
  const bool strayed = roundoff.stray_exponents >> LEADING_MANTISSA_BITS != 0;
  return strayed ? 0.5f : (float)with_leading_bits(0, roundoff.largest);
}
