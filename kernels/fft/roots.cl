// Multiplication by roots of unity. The CPU chooses them so that a quarter turn is -i.

INLINE bool is_whole_quarters(uint k, uint n) {
  return k == 0 || (n % 4 == 0 && 4 * k % n == 0);
}

// By root k of order n, both known when compiling.
INLINE Number rotated(Number a, uint k, uint n) {
  const uint quarters = n % 4 == 0 ? 4 * k / n : 0;
  const uint rest = k - quarters * n / 4;
  if (rest > 0) a = rotated_within_quarter(a, rest, n);
  if (quarters == 0) return a;
  if (quarters > 1) a = times_minus_i(times_minus_i(a));
  return for_product(quarters == 2 ? a : times_minus_i(a));
}
