// In a chain, a middle level of 2 takes no passes of its own. A task reads both halves of each row,
// and keeps only its own output of the butterfly between them. The task that keeps the other runs
// at about the same time, so one of the two reads from the cache.
//
// Neither may overwrite what the other has yet to read, so the rows go to a second spectrum, and
// the columns come back from there.

#if HAS_FUSED_MIDDLE

// The table has a root for each row of each pair. That of a second half is negated.
INLINE void load_chained_pair(Number* v, Pair pair, uint task, global ulong2* spectrum,
                              global const Limbs* table, Points points) {
  const Pair first_halves = pair - pair / BAND_BUTTERFLIES % 2 * BAND_BUTTERFLIES;
  EACH_BUTTERFLY (butterfly, row_first) {
    const Cursor cursor = row_cursor(spectrum, first_halves, butterfly);
    const Number root = from_limbs(table[FUSED_MIDDLE_ROOTS + 2 * task + butterfly.line]);
    UNROLLED (k, row_first_radix) {
      if (!is_among(points, k < EARLY_COLUMNS)) continue;
      const Number first = read_point(cursor, k * ROW_STEP);
      const Number second = read_point(cursor, k * ROW_STEP + BAND_BUTTERFLIES);
      v[butterfly.at + k] = for_product(plus(for_sum(first), times(second, root)));
    }
  }
}

INLINE void load_strip_of_half(Number* v, uint strip_in_half, uint which, global ulong2* spectrum,
                               global const Limbs* table, Points points) {
  EACH_BUTTERFLY (butterfly, column_last) {
    const Cursor cursor = strip_cursor(spectrum, strip_in_half, butterfly);
    UNROLLED (k, column_last_radix) {
      if (!is_among(points, is_early_row(k))) continue;
      const uint rows = k * column_last_blocks;
      Number halves[2] = {read_point(cursor, rows * COLUMNS),
                          read_point(cursor, rows * COLUMNS + BAND_BUTTERFLIES)};
      middle_butterfly(halves, table + butterfly.block + (MIDDLE_ROOTS + rows), true);
      v[butterfly.at + k] = halves[which];
    }
  }
}

// Each call is compiled for its half, so the first half needs no twiddle factors.
INLINE void load_chained_strip(Number* v, uint strip, global ulong2* spectrum,
                               global const Limbs* table, Points points) {
  if (strip < STRIPS / 2) {
    load_strip_of_half(v, strip, 0, spectrum, table, points);
  } else {
    load_strip_of_half(v, strip - STRIPS / 2, 1, spectrum, table, points);
  }
}

#else

INLINE void load_chained_pair(Number* v, Pair pair, uint task, global ulong2* spectrum,
                              global const Limbs* table, Points points) {
  load_pair(v, pair, spectrum, points);
}

INLINE void load_chained_strip(Number* v, uint strip, global ulong2* spectrum,
                               global const Limbs* table, Points points) {
  load_strip(v, strip, spectrum, points);
}

#endif
