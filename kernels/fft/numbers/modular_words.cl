// From words to weighted modular numbers, and back.
//
// Here 2 has odd order, so its WORDS-th root is a power of two, and so is every weight.
//
// Nothing is rounded, but a coefficient must stay below half the modulus. Its share of the modulus
// stands in for the round-off: at 0.5 it is surely wrong.

#define TOP_PLACE 61

typedef uint2 Factor;

typedef struct {
  uint largest;  // In units of 2^-31.
} Roundoff;

#define ORDERS_OF_TWO ((uint2)(31, 61))

// The odd part of the transform's scaling, which no weight can undo.
constant Limbs kOddScale = ODD_SCALE;

INLINE Factor factor_product(Factor a, Factor b) {
  return min(a + b, a + b - ORDERS_OF_TWO);
}

INLINE Real weighted(Word word, Factor factor, uint wraps) {
  return REAL(shifted)(REAL(from_word)(word), factor_product(factor, ORDERS_OF_TWO - wraps));
}

INLINE Coefficient unweighted(Real value, Factor factor, uint wraps, Roundoff* roundoff) {
  if ((WORDS & (WORDS - 1)) != 0) value = REAL(product)(value, re(from_limbs(kOddScale)));
  uint size;
  const Coefficient coefficient =
      REAL(lifted)(REAL(shifted)(value, factor_product(factor, (uint2)(wraps))), &size);
  roundoff->largest = max(roundoff->largest, size);
  return coefficient;
}

INLINE float worst_roundoff(Roundoff roundoff) {
  return (float)roundoff.largest * 0x1p-31f;
}
