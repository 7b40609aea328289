// A third level, for rows that would not fit one group: one stage that cuts each into MIDDLE. A
// task takes part of one band of tiles, and a work-item takes whole butterflies.

#define BAND_BUTTERFLIES (WIDTH * TILE_ROWS)

INLINE void middle_butterfly(Number* v, global const Limbs* roots, bool inverse) {
  if (inverse) JOINED(JOINED(butterfly, MIDDLE), inverse)(v);
  v[0] = for_sum(v[0]);
  UNROLLED (k, MIDDLE - 1) {
    const Number root = from_limbs(roots[inverse ? INVERSE_ROOTS + k : k]);
    v[k + 1] =
        inverse && INVERSE_ROOTS == 0 ? times_conjugate(v[k + 1], root) : times(v[k + 1], root);
  }
  if (!inverse) JOINED(JOINED(butterfly, MIDDLE), forward)(v);
}

#define MIDDLE_POINTS (MIDDLE_ROUNDS * MIDDLE)

// Within its band.
INLINE uint first_middle_butterfly(uint task) {
  return task % MIDDLE_TASKS_PER_BAND * MIDDLE_ROUNDS * ROW_ITEMS + my_item();
}

INLINE Cursor middle_cursor(global ulong2* spectrum, uint task) {
  const uint band = task / MIDDLE_TASKS_PER_BAND;
  return cursor_at(spectrum, POINTS,
                   band * MIDDLE * BAND_BUTTERFLIES + first_middle_butterfly(task));
}

INLINE void load_middle(Number* v, uint task, global ulong2* spectrum, Points points) {
  const uint first = first_middle_butterfly(task);
  const Cursor cursor = middle_cursor(spectrum, task);
  UNROLLED (round, MIDDLE_ROUNDS) {
    if (first + round * ROW_ITEMS >= BAND_BUTTERFLIES) continue;
    UNROLLED (k, MIDDLE) {
      if (is_among(points, k < EARLY_COLUMNS))
        v[round * MIDDLE + k] = read_point(cursor, round * ROW_ITEMS + k * BAND_BUTTERFLIES);
    }
  }
}

INLINE void transform_and_store_middle(Number* v, uint task, global ulong2* spectrum,
                                       global const Limbs* roots, bool inverse) {
  const uint first = first_middle_butterfly(task);
  const Cursor cursor = middle_cursor(spectrum, task);
  UNROLLED (round, MIDDLE_ROUNDS) {
    const uint butterfly = first + round * ROW_ITEMS;
    if (butterfly >= BAND_BUTTERFLIES) continue;
    const uint row =
        task / MIDDLE_TASKS_PER_BAND * TILE_ROWS + butterfly / TILE_COLUMNS % TILE_ROWS;
    middle_butterfly(v + round * MIDDLE, roots + MIDDLE_ROOTS + row * (MIDDLE - 1), inverse);
    UNROLLED (k, MIDDLE) {
      write_point(cursor, round * ROW_ITEMS + k * BAND_BUTTERFLIES, v[round * MIDDLE + k]);
    }
  }
}

INLINE void transform_middle(uint task, global ulong2* spectrum, global const Limbs* roots,
                             bool inverse) {
  Number v[MIDDLE_POINTS] = {0};
  load_middle(v, task, spectrum, kAllPoints);
  transform_and_store_middle(v, task, spectrum, roots, inverse);
}

KERNEL(ROW_ITEMS) forward_middle(global ulong2* spectrum, global const Limbs* roots) {
  transform_middle((uint)get_group_id(0), spectrum, roots, false);
}

// Backwards, because the rows that were written last are the likeliest to be in the cache.
KERNEL(ROW_ITEMS) inverse_middle(global ulong2* spectrum, global const Limbs* roots) {
  transform_middle((uint)(get_num_groups(0) - 1 - get_group_id(0)), spectrum, roots, true);
}
