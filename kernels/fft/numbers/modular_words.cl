// From words to weighted modular numbers, and back.
//
// Here 2 has odd order, so its WORDS-th root is a power of two, and so is every weight. A weight is
// the product of a factor for its row and a factor for its column, halved if their phases wrapped.
//
// Nothing is rounded, but a coefficient must stay below half the modulus. Its share of the modulus
// stands in for the round-off: at 0.5 it is surely wrong.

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

INLINE Real weighted(Word word, Factor row, Factor column, bool wrapped) {
  const Factor adjusted = wrapped ? factor_product(row, ORDERS_OF_TWO - 1) : row;
  return REAL(shifted)(REAL(from_word)(word), factor_product(column, adjusted));
}

INLINE Coefficient unweighted(Real value, Factor row, Factor column, bool wrapped,
                              Roundoff* roundoff) {
  if ((WORDS & (WORDS - 1)) != 0) value = REAL(product)(value, re(from_limbs(kOddScale)));
  const Factor adjusted = wrapped ? factor_product(row, (uint2)(1)) : row;
  uint size;
  const Coefficient coefficient =
      REAL(lifted)(REAL(shifted)(value, factor_product(column, adjusted)), &size);
  roundoff->largest = max(roundoff->largest, size);
  return coefficient;
}

INLINE float worst_roundoff(Roundoff roundoff) {
  return (float)roundoff.largest * 0x1p-31f;
}
