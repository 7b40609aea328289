// From words to the weighted numbers of primes.cl, and back. The factors also hold every constant
// that the way there and back needs.
//
// With M the product of the primes, the inverse weights leave remainders y(i) for which a
// coefficient is k M + the sum of y(i) M / p(i), and a float that is close to the coefficient over
// M. That float decides k, and its distance from an integer is the round-off.

#define TOP_PLACE 40

typedef struct __attribute__((aligned(PRIMES == 1 ? 8 : 16))) {
  Real value;
} Factor;

typedef struct {
  float largest;
  uint stray_exponents;
} Roundoff;

constant int kCofactors[] = {COFACTORS};  // M / p(i).

// The factor is halved MAX_WRAPS times already.
INLINE Real weighted(Word word, Factor factor, uint wraps) {
  const Word scaled_word = word << (~wraps & MAX_WRAPS);
  Real a;
  a.approximation = (float)scaled_word * factor.value.approximation;
  EACH_PRIME(i, {
    const int narrow = PRIMES == 1 ? (int)scaled_word : montgomery_reduced(scaled_word, i);
    a.remainders[i] = montgomery_product(narrow, factor.value.remainders[i], i);
  });
  return a;
}

// sum + multiple M, which may pass 64 bits. M is cut into three balanced digits.
INLINE Coefficient plus_multiple(long sum, int multiple) {
  const int high = (int)((MODULUS + (1L << (TOP_PLACE - 1))) >> TOP_PLACE);
  const int middle = (int)((MODULUS - high * (1L << TOP_PLACE) + (1L << 31)) >> 32);
  const ulong low_part = plus_signed_product(sum, multiple, (int)MODULUS);
  const Coefficient coefficient = {
      as_long(upsample((uint)(low_part >> 32) + (uint)multiple * middle, (uint)low_part)),
      high == 0 ? 0 : signed_product(multiple, high)};
  return coefficient;
}

// Adding the shift leaves the nearest integer in the mantissa, provided that the exponent stays as
// it is. Where it does not, the multiple was too large to round, or not a number at all.
INLINE Coefficient unweighted(Real value, Factor factor, uint wraps, Roundoff* roundoff) {
  long sum = 0;
  float known = 0;
  EACH_PRIME(i, {
    const int remainder =
        montgomery_product(value.remainders[i], factor.value.remainders[i] << wraps, i);
    sum = PRIMES == 1 ? remainder : plus_signed_product(sum, remainder, kCofactors[i]);
    known = fma((float)remainder, 1.0f / (float)kPrimes[i], known);
  });
  const float weight = as_float(as_uint(factor.value.approximation) + (wraps << 23));
  const float multiple = fma(value.approximation, weight, -known);
  const float shift = 0x3p22f;
  const float shifted = multiple + shift;
  roundoff->largest = fmax(roundoff->largest, fabs(multiple - (shifted - shift)));
  roundoff->stray_exponents |= as_uint(shifted) ^ as_uint(shift);
  return plus_multiple(sum, as_int(as_uint(shifted) - as_uint(shift)));
}

INLINE float worst_roundoff(Roundoff roundoff) {
  return roundoff.stray_exponents >> 23 != 0 ? 0.5f : roundoff.largest;
}
