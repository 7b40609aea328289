// Complex floating-point numbers.

typedef Number Product;

INLINE Number number(Real x, Real y) {
  return (Number)(x, y);
}

INLINE Real re(Number a) {
  return a.x;
}

INLINE Real im(Number a) {
  return a.y;
}

INLINE Number plus(Number a, Number b) {
  return a + b;
}

INLINE Number minus(Number a, Number b) {
  return a - b;
}

INLINE Number conjugate(Number a) {
  return number(a.x, -a.y);
}

INLINE Number conjugate_if(bool condition, Number a) {
  return number(a.x, with_leading_bits(a.y, leading_bits(a.y) ^ (uint)condition << 31));
}

INLINE Number times_minus_i(Number a) {
  return number(a.y, -a.x);
}

// Nothing needs a reduction.
#define for_product(a) (a)
#define for_sum(a) (a)
#define as_product(a) (a)
#define finished(a) (a)
#define product_of times

INLINE Number scaled(Number a, Real factor) {
  return a * factor;
}

INLINE Number scaled_plus(Number a, Real factor, Number term) {
  return number(fma(a.x, factor, term.x), fma(a.y, factor, term.y));
}

INLINE Number times(Number a, Number b) {
  return number(fma(a.x, b.x, -a.y * b.y), fma(a.x, b.y, a.y * b.x));
}

INLINE Number times_conjugate(Number a, Number b) {
  return times(a, conjugate(b));
}

INLINE Number times_plus(Number a, Number b, Number term) {
  return number(fma(a.x, b.x, fma(-a.y, b.y, term.x)), fma(a.x, b.y, fma(a.y, b.x, term.y)));
}

INLINE Number squared_plus(Number a, Number term) {
  return number(fma(a.x, a.x, fma(-a.y, a.y, term.x)), fma(a.x + a.x, a.y, term.y));
}

INLINE Number squared(Number a) {
  return number(fma(a.x, a.x, -a.y * a.y), (a.x + a.x) * a.y);
}

// A twist is close to 1, and loses less to rounding as its distance from 1.
INLINE Number twisted(Number root, Number twist) {
  return times_plus(root, twist, root);
}

// The odd part of a root is imaginary, and the table holds it as a real number.
INLINE Number times_unit_of_odd_part(Number a) {
  return -times_minus_i(a);
}

// The table holds cosine and tangent, so that the last product can fuse with the sum after it.
INLINE Number rotated_within_quarter(Number a, uint k, uint n) {
  const Number root = from_limbs(small_root_limbs(k, n));
  return number(fma(-a.y, root.y, a.x), fma(a.x, root.y, a.y)) * root.x;
}
