// The Fourier transform of RADIX points, up to 16, in the registers of one work-item.

#if RADIX == 2

INLINE void OWN(forward)(Number* v) {
  const Number sum = plus(v[0], v[1]);
  v[1] = minus(v[0], v[1]);
  v[0] = sum;
}

#elif RADIX == 3 || RADIX == 5 || RADIX == 7

// Outputs k and RADIX - k share their cosine terms and differ in the sign of their sine terms.
INLINE void OWN(forward)(Number* v) {
  Number sums[RADIX / 2];
  Number differences[RADIX / 2];
  const Number first = v[0];
  UNROLLED (j, RADIX / 2) {
    sums[j] = plus(v[j + 1], v[RADIX - j - 1]);
    differences[j] = times_minus_i(minus(v[RADIX - j - 1], v[j + 1]));
    v[0] = plus(v[0], sums[j]);
  }
  UNROLLED (k, RADIX / 2) {
    Number cosines = first;
    Number sines = scaled(differences[0], small_root(k + 1, RADIX).y);
    UNROLLED (j, RADIX / 2) {
      const Number root = small_root((j + 1) * (k + 1), RADIX);
      cosines = scaled_plus(sums[j], root.x, cosines);
      if (j > 0) sines = scaled_plus(differences[j], root.y, sines);
    }
    v[k + 1] = plus(cosines, sines);
    v[RADIX - k - 1] = minus(cosines, sines);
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
    UNROLLED (i, DOWN) grid[i * ACROSS + j] = rotated(column[i], coprime ? 0 : i * j, RADIX);
  }
  UNROLLED (i, DOWN) JOINED(JOINED(butterfly, ACROSS), forward)(grid + i * ACROSS);
  UNROLLED (k, RADIX) v[k] = grid[k % DOWN * ACROSS + (coprime ? k % ACROSS : k / DOWN)];
}

#endif

// The forward transform read backwards, which is free in registers.
INLINE void OWN(inverse)(Number* v) {
  OWN(forward)(v);
  UNROLLED (k, (RADIX - 1) / 2) swap(&v[k + 1], &v[RADIX - k - 1]);
}
