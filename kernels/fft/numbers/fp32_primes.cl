// Complex numbers over primes.cl. The length divides p + 1, so every root of unity has its
// conjugate for an inverse, and the primes go through the very same steps as the floats.
//
// A table's entries are at most p/2 in size. So their product with a sum of eight reduced numbers
// is reduced, and no butterfly of up to eight points needs a reduction of its own.

typedef struct {
  Real x;
  Real y;
} Number;

// A product takes more registers than its factors, until it is finished.
#define HAS_WIDE_PRODUCTS

typedef struct {
  WideReal x;
  WideReal y;
} Product;

INLINE Number number(Real x, Real y) {
  const Number a = {x, y};
  return a;
}

INLINE Real re(Number a) {
  return a.x;
}

INLINE Real im(Number a) {
  return a.y;
}

INLINE Limbs to_limbs(Number a) {
  Limbs limbs;
  limbs.at[0] = upsample(as_uint(a.y.approximation), as_uint(a.x.approximation));
  EACH_PRIME(i, limbs.at[i + 1] = upsample(as_uint(a.y.remainders[i]), as_uint(a.x.remainders[i])));
  return limbs;
}

INLINE Real half_of(Limbs limbs, uint which) {
  Real a;
  a.approximation = as_float((uint)(limbs.at[0] >> 32 * which));
  EACH_PRIME(i, a.remainders[i] = as_int((uint)(limbs.at[i + 1] >> 32 * which)));
  return a;
}

INLINE Number from_limbs(Limbs limbs) {
  return number(half_of(limbs, 0), half_of(limbs, 1));
}

INLINE Number plus(Number a, Number b) {
  return number(real_plus(a.x, b.x), real_plus(a.y, b.y));
}

INLINE Number minus(Number a, Number b) {
  return number(real_minus(a.x, b.x), real_minus(a.y, b.y));
}

INLINE Number conjugate(Number a) {
  return number(a.x, real_negated(a.y));
}

INLINE Number conjugate_if(bool condition, Number a) {
  a.y.approximation *= condition ? -1.0f : 1.0f;
  EACH_PRIME(i, a.y.remainders[i] *= condition ? -1 : 1);
  return a;
}

INLINE Number times_minus_i(Number a) {
  return number(a.y, real_negated(a.x));
}

INLINE Number for_product(Number a) {
  return a;
}

INLINE Number for_sum(Number a) {
  return number(real_reduced(a.x), real_reduced(a.y));
}

INLINE Product as_product(Number a) {
  const Product product = {widened(a.x), widened(a.y)};
  return product;
}

INLINE Number finished(Product a) {
  return number(narrowed(a.x), narrowed(a.y));
}

INLINE Product scaled(Number a, Real factor) {
  const Product product = {wide_product(a.x, factor), wide_product(a.y, factor)};
  return product;
}

INLINE Product scaled_plus(Number a, Real factor, Product term) {
  const Product sum = {wide_product_plus(a.x, factor, term.x),
                       wide_product_plus(a.y, factor, term.y)};
  return sum;
}

INLINE Product product_of(Number a, Number b) {
  const Product rest = {wide_product(a.y, real_negated(b.y)), wide_product(a.x, b.y)};
  return scaled_plus(a, b.x, rest);
}

INLINE Number times(Number a, Number b) {
  return finished(product_of(a, b));
}

INLINE Number times_conjugate(Number a, Number b) {
  return times(a, conjugate(b));
}

INLINE Number times_plus(Number a, Number b, Product term) {
  return finished(scaled_plus(a, b.x, scaled_plus(times_minus_i(a), real_negated(b.y), term)));
}

INLINE Number squared_plus(Number a, Product term) {
  const Product sum = {wide_product_plus(real_plus(a.x, a.y), real_minus(a.x, a.y), term.x),
                       wide_product_plus(real_plus(a.x, a.x), a.y, term.y)};
  return finished(sum);
}

INLINE Number squared(Number a) {
  const Product square = {wide_product(real_plus(a.x, a.y), real_minus(a.x, a.y)),
                          wide_product(real_plus(a.x, a.x), a.y)};
  return finished(square);
}

// Only a twist's floats are less one. The remainders may reach 17p/32, a little above a table's.
// Products with them are still reduced, since no sum that they meet passes 7.5p: going forward, a
// sum's first term is at most p/2, and coming back, the last stage's terms are all under 3p/4.
INLINE Number twisted(Number root, Number twist) {
  Number product = times(root, twist);
  product.x.approximation += root.x.approximation;
  product.y.approximation += root.y.approximation;
  return product;
}

INLINE Number times_unit_of_odd_part(Number a) {
  return number(real_negated(a.y), a.x);
}

// An eighth of a turn is (1 - i) / sqrt 2.
INLINE Number rotated_within_quarter(Number a, uint k, uint n) {
  const Number root = from_limbs(small_root_limbs(k, n));
  return 8 * k == n ? finished(scaled(plus(a, times_minus_i(a)), root.x)) : times(a, root);
}
