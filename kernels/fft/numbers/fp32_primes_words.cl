// From words to the weighted numbers of primes.cl, and back.
//
// A weight is the product of a factor for its row and a factor for its column, halved if their
// phases wrapped. The column's factors also hold every constant that the way there and back needs.
//
// With M the product of the primes, the inverse weights leave remainders y(i) for which a
// coefficient is k M + the sum of y(i) M / p(i), and a float that is close to the coefficient over
// M. That float decides k, and its distance from an integer is the round-off.

typedef struct __attribute__((aligned(PRIMES == 1 ? 8 : 16))) {
  Real value;
} Factor;

// As the bits of floats, which order like integers.
typedef struct {
  uint largest;
  uint largest_multiple;
} Roundoff;

constant int kCofactors[] = {COFACTORS};  // M / p(i).

INLINE Real weighted(Word word, Factor row, Factor column, bool wrapped) {
  // The column's factor is halved already.
  const Word scaled_word = wrapped ? word : 2 * word;
  Real a;
  a.approximation = (float)scaled_word * (row.value.approximation * column.value.approximation);
  EACH_PRIME(i, {
    const int weight = montgomery_product(row.value.remainders[i], column.value.remainders[i], i);
    const int narrow = PRIMES == 1 ? (int)scaled_word : montgomery_reduced(scaled_word, i);
    a.remainders[i] = montgomery_product(narrow, weight, i);
  });
  return a;
}

// sum + multiple M, which may pass 64 bits.
INLINE Coefficient plus_multiple(long sum, int multiple) {
  const int high = (int)((MODULUS + (1L << 31)) >> 32);
  const long upper = (long)multiple * high;
  const long top = upper >> 29;
  const Coefficient coefficient = {
      plus_signed_product(sum, multiple, (int)(MODULUS - upsample(high, 0u))) +
          upsample((int)upper & ((1 << 29) - 1), 0u),
      top};
  return coefficient;
}

INLINE Coefficient unweighted(Real value, Factor row, Factor column, bool wrapped,
                              Roundoff* roundoff) {
  long sum = 0;
  float known = 0;
  EACH_PRIME(i, {
    const int part = montgomery_product(value.remainders[i], column.value.remainders[i], i);
    const int remainder = montgomery_product(wrapped ? 2 * part : part, row.value.remainders[i], i);
    sum += (long)remainder * kCofactors[i];
    known = fma((float)remainder, 1.0f / (float)kPrimes[i], known);
  });
  const float weight = row.value.approximation * column.value.approximation;
  const float multiple = fma(value.approximation, wrapped ? 2 * weight : weight, -known);
  // Adding the shift leaves the nearest integer in the mantissa.
  const float shift = 0x3p22f;
  const float shifted = multiple + shift;
  roundoff->largest = max(roundoff->largest, as_uint(fabs(multiple - (shifted - shift))));
  roundoff->largest_multiple = max(roundoff->largest_multiple, as_uint(fabs(multiple)));
  return plus_multiple(sum, as_int(as_uint(shifted) - as_uint(shift)));
}

// A multiple that is too large to round, or not a number, counts as the worst.
INLINE float worst_roundoff(Roundoff roundoff) {
  return roundoff.largest_multiple >= as_uint(0x1p22f) ? 0.5f : as_float(roundoff.largest);
}
