// Complex numbers over the integers modulo Mersenne primes. FIELD names those integers.
//
// A power of two multiplies by rotating bits. Its exponent is a pair: modulo 31, and modulo 61.

#define REAL(function) JOINED(FIELD, function)

typedef REAL(Real) Real;
typedef REAL(Number) Number;
typedef Number Product;

INLINE Number number(Real x, Real y) {
  return REAL(number)(x, y);
}

INLINE Real re(Number a) {
  return REAL(half_of)(a, 0);
}

INLINE Real im(Number a) {
  return REAL(half_of)(a, 1);
}

INLINE Limbs to_limbs(Number a) {
  Limbs limbs;
  REAL(pack)(limbs.at, re(a), im(a));
  return limbs;
}

INLINE Number from_limbs(Limbs limbs) {
  return number(REAL(unpacked)(limbs.at, 0), REAL(unpacked)(limbs.at, 1));
}

INLINE Number plus(Number a, Number b) {
  return number(REAL(plus)(re(a), re(b)), REAL(plus)(im(a), im(b)));
}

INLINE Number minus(Number a, Number b) {
  return number(REAL(minus)(re(a), re(b)), REAL(minus)(im(a), im(b)));
}

INLINE Number conjugate(Number a) {
  return number(re(a), REAL(negated)(im(a)));
}

INLINE Number times_minus_i(Number a) {
  return number(im(a), REAL(negated)(re(a)));
}

INLINE Number reduced(Number a) {
  return number(REAL(reduced)(re(a)), REAL(reduced)(im(a)));
}

#define for_product reduced
#define for_sum(a) (a)
#define as_product(a) (a)
#define finished reduced
#define product_of times

INLINE Number conjugate_if(bool condition, Number a) {
  return number(re(a), condition ? REAL(reduced)(REAL(negated)(im(a))) : im(a));
}

INLINE Number scaled(Number a, Real factor) {
  return number(REAL(product)(re(a), factor), REAL(product)(im(a), factor));
}

INLINE Number scaled_plus(Number a, Real factor, Number term) {
  return plus(scaled(a, factor), term);
}

INLINE Number times(Number a, Number b) {
  return number(REAL(add_products)(re(a), re(b), im(a), REAL(negated_factor)(im(b))),
                REAL(add_products)(re(a), im(b), im(a), re(b)));
}

INLINE Number times_conjugate(Number a, Number b) {
  return number(REAL(add_products)(re(a), re(b), im(a), im(b)),
                REAL(add_products)(im(a), re(b), re(a), REAL(negated_factor)(im(b))));
}

INLINE Number times_plus(Number a, Number b, Number term) {
  return reduced(plus(times(a, b), term));
}

// The imaginary part is left loose.
INLINE Number loosely_squared(Number a) {
  const Number factors = reduced(plus(a, times_minus_i(a)));
  const Real half_of_y = REAL(product)(re(a), im(a));
  return number(REAL(negated)(REAL(product)(re(factors), im(factors))),
                REAL(plus)(half_of_y, half_of_y));
}

INLINE Number squared_plus(Number a, Number term) {
  return reduced(plus(loosely_squared(a), term));
}

INLINE Number squared(Number a) {
  return reduced(loosely_squared(a));
}

INLINE Number twisted(Number root, Number twist) {
  return times(root, twist);
}

// Roots of odd order are real here.
INLINE Number times_unit_of_odd_part(Number a) {
  return a;
}

// An eighth of a turn is (1 - i) / sqrt 2, and that square root is a power of two.
INLINE Number rotated_within_quarter(Number a, uint k, uint n) {
  if (n % 2 != 0) return scaled(a, re(from_limbs(small_root_limbs(k, n))));
  if (8 * k != n) return times(a, from_limbs(small_root_limbs(k, n)));
  const Number sum = reduced(plus(a, times_minus_i(a)));
  const uint2 over_root_two = (uint2)(15, 30);
  return number(REAL(shifted)(re(sum), over_root_two), REAL(shifted)(im(sum), over_root_two));
}
