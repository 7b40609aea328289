// The Fourier transform of RADIX points, up to 16, in the registers of one work-item.

#if RADIX == 2

INLINE void OWN(forward)(Number* v) {
  const Number sum = for_product(plus(v[0], v[1]));
  v[1] = for_product(minus(v[0], v[1]));
  v[0] = sum;
}

#elif RADIX == 4

INLINE void OWN(forward)(Number* v) {
  const Number even_sum = plus(v[0], v[2]);
  const Number odd_sum = plus(v[1], v[3]);
  const Number even_difference = minus(v[0], v[2]);
  const Number odd_difference = times_minus_i(minus(v[1], v[3]));
  v[0] = for_product(plus(even_sum, odd_sum));
  v[1] = for_product(plus(even_difference, odd_difference));
  v[2] = for_product(minus(even_sum, odd_sum));
  v[3] = for_product(minus(even_difference, odd_difference));
}

#elif RADIX == 3 || RADIX == 5 || RADIX == 7

// Outputs k and RADIX - k share the terms from the roots' even parts, and differ in the sign of
// those from their odd parts.
INLINE void OWN(forward)(Number* v) {
  Number sums[RADIX / 2];
  Number differences[RADIX / 2];
  const Number first = v[0];
  UNROLLED (j, RADIX / 2) {
    sums[j] = for_product(plus(v[j + 1], v[RADIX - j - 1]));
    differences[j] = for_product(times_unit_of_odd_part(minus(v[j + 1], v[RADIX - j - 1])));
    v[0] = plus(v[0], sums[j]);
  }
  v[0] = for_product(v[0]);
  UNROLLED (k, RADIX / 2) {
    Product even_sum = as_product(first);
    Product odd_sum = scaled(differences[0], im(from_limbs(small_root_limbs(k + 1, RADIX))));
    UNROLLED (j, RADIX / 2) {
      const Number parts = from_limbs(small_root_limbs((j + 1) * (k + 1), RADIX));
      even_sum = scaled_plus(sums[j], re(parts), even_sum);
      if (j > 0) odd_sum = scaled_plus(differences[j], im(parts), odd_sum);
    }
    const Number even = finished(even_sum);
    const Number odd = finished(odd_sum);
    v[k + 1] = for_product(plus(even, odd));
    v[RADIX - k - 1] = for_product(minus(even, odd));
  }
}

#else

// RADIX is DOWN times ACROSS, and the points form a grid of that shape. Coprime factors need no
// rotations between the two rounds (Good and Thomas).
INLINE void OWN(forward)(Number* v) {
  const bool coprime = DOWN % ACROSS != 0;
  Number grid[RADIX];
  UNROLLED (j, ACROSS) {
    Number column[DOWN];
    UNROLLED (i, DOWN) column[i] = v[(i * ACROSS + (coprime ? j * DOWN : j)) % RADIX];
    JOINED(JOINED(butterfly, DOWN), forward)(column);
    UNROLLED (i, DOWN) {
      const uint turn = coprime ? 0 : i * j;
      const Number point = rotated(column[i], turn, RADIX);
      // The first column brings DOWN terms to the second round, and each other column one.
      const bool has_many_terms = RADIX > 8 && j > 0 && is_whole_quarters(turn, RADIX);
      grid[i * ACROSS + j] = has_many_terms ? for_sum(point) : point;
    }
  }
  UNROLLED (i, DOWN) JOINED(JOINED(butterfly, ACROSS), forward)(grid + i * ACROSS);
  UNROLLED (k, RADIX) v[k] = grid[k % DOWN * ACROSS + (coprime ? k % ACROSS : k / DOWN)];
}

#endif

// The forward transform read backwards, which is free in registers. Intel's compiler would keep the
// points in memory if they were swapped in place.
INLINE void OWN(inverse)(Number* v) {
  Number spectrum[RADIX];
  UNROLLED (k, RADIX) spectrum[k] = v[k];
  OWN(forward)(spectrum);
  UNROLLED (k, RADIX) v[k] = spectrum[(RADIX - k) % RADIX];
}
