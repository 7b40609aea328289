// A third level, for rows that would not fit one group: one stage that cuts each into MIDDLE. A
// task takes part of one band of tiles, and a work-item takes whole butterflies.

#define BAND_BUTTERFLIES (WIDTH * TILE_ROWS)

INLINE void middle_butterfly(Number* v, global const Limbs* roots, bool inverse) {
  if (inverse) JOINED(JOINED(butterfly, MIDDLE), inverse)(v);
  v[0] = for_sum(v[0]);
  UNROLLED (k, MIDDLE - 1) {
    v[k + 1] = inverse ? over_root(v[k + 1], from_limbs(roots[INVERSE_ROOTS + k]))
                       : times(v[k + 1], from_limbs(roots[k]));
  }
  if (!inverse) JOINED(JOINED(butterfly, MIDDLE), forward)(v);
}

INLINE void transform_middle(uint task, global ulong2* spectrum, global const Limbs* roots,
                             bool inverse) {
  const uint band = task / MIDDLE_TASKS_PER_BAND;
  const uint first = task % MIDDLE_TASKS_PER_BAND * MIDDLE_ROUNDS * ROW_ITEMS + my_item();
  const Cursor cursor = cursor_at(spectrum, POINTS, band * MIDDLE * BAND_BUTTERFLIES + first);
  Number v[MIDDLE_ROUNDS * MIDDLE] = {0};
  UNROLLED (round, MIDDLE_ROUNDS) {
    if (first + round * ROW_ITEMS >= BAND_BUTTERFLIES) continue;
    UNROLLED (k, MIDDLE) {
      v[round * MIDDLE + k] = read_point(cursor, round * ROW_ITEMS + k * BAND_BUTTERFLIES);
    }
  }
  UNROLLED (round, MIDDLE_ROUNDS) {
    const uint butterfly = first + round * ROW_ITEMS;
    if (butterfly >= BAND_BUTTERFLIES) continue;
    const uint row = band * TILE_ROWS + butterfly / TILE_COLUMNS % TILE_ROWS;
    middle_butterfly(v + round * MIDDLE, roots + MIDDLE_ROOTS + row * (MIDDLE - 1), inverse);
    UNROLLED (k, MIDDLE) {
      write_point(cursor, round * ROW_ITEMS + k * BAND_BUTTERFLIES, v[round * MIDDLE + k]);
    }
  }
}

KERNEL(ROW_ITEMS) forward_middle(global ulong2* spectrum, global const Limbs* roots) {
  transform_middle((uint)get_group_id(0), spectrum, roots, false);
}

// Backwards, because the rows that were written last are the likeliest to be in the cache.
KERNEL(ROW_ITEMS) inverse_middle(global ulong2* spectrum, global const Limbs* roots) {
  transform_middle((uint)(get_num_groups(0) - 1 - get_group_id(0)), spectrum, roots, true);
}
