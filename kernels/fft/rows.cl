// The pass between the two column passes: transform a pair of rows, multiply, transform back.
//
// Real words were packed two to a point, so the product at frequency k involves its mirror too.
// With a and c the factors' values at k, and a' and c' the conjugates of their mirrors, it is
//   a c - (1 + w^k) (a - a') (c - c') / 4,   where w is the root of order POINTS,
// and the conjugate of its mirror is the same with a' c' for the first term. A row's mirrors all
// lie in one other row. Conjugated, that row goes through the very same transform, and in the last
// stage a work-item spans both.

// The table holds where each row starts. A row that is its own mirror is there twice.
typedef uint2 Pair;

#define ROW_STEP (row_first_span * TILE_ROWS)

INLINE Cursor row_cursor(global ulong2* spectrum, Pair pair, ButterflyIndex butterfly) {
  const uint start = butterfly.line == 0 ? pair.x : pair.y;
  return cursor_at(spectrum, POINTS, start + spectrum_index(0, butterfly.offset));
}

// A group's local memory.
typedef struct {
  local Part* shared;
  local Limbs* roots;  // The pair's own, then those of all pairs; and their inverses, if need be.
} Workspace;

// Where conjugating a root does not invert it, the table goes on with the inverses, in the same
// order, at INVERSE_ROOTS.
#define LOCAL_ROOTS (ROW_ROOTS + ROW_INVERSES)

// In global memory, a load of a root would queue behind the other groups' loads of points.
INLINE void fetch_roots(local Limbs* roots, global const Limbs* table, uint task) {
  UNROLLED (round, (LOCAL_ROOTS + ROW_ITEMS - 1) / ROW_ITEMS) {
    const uint slot = my_item() + round * ROW_ITEMS;
    const uint i = slot % ROW_ROOTS;
    const uint entry =
        i < ROOTS_PER_PAIR ? PAIR_ROOTS + task * ROOTS_PER_PAIR + i : i - ROOTS_PER_PAIR;
    if (slot < LOCAL_ROOTS) roots[slot] = table[entry + slot / ROW_ROOTS * INVERSE_ROOTS];
  }
}

INLINE void load_pair(Number* v, Pair pair, global ulong2* spectrum, Points points) {
  EACH_BUTTERFLY (butterfly, row_first) {
    UNROLLED (k, row_first_radix) {
      if (is_among(points, MIDDLE == 1 && k < EARLY_COLUMNS))
        v[butterfly.at + k] = read_point(row_cursor(spectrum, pair, butterfly), k * ROW_STEP);
    }
  }
}

// A barrier must come between `fetch_roots` and this.
INLINE void transform_pair(Number* v, Workspace space) {
  EACH_BUTTERFLY (butterfly, row_first) {
    UNROLLED (k, row_first_radix)
      v[butterfly.at + k] = conjugate_if(butterfly.line == 1, v[butterfly.at + k]);
  }
  row_last_forward(v, space.shared, space.roots);
  EACH_BUTTERFLY (butterfly, row_last) {
    UNROLLED (i, 2 * row_last_radix) v[butterfly.at + i] = for_sum(v[butterfly.at + i]);
  }
}

INLINE void load_pair_and_transform(Number* v, Pair pair, uint task, Workspace space,
                                    global ulong2* spectrum, global const Limbs* table) {
  load_pair(v, pair, spectrum, kAllPoints);
  fetch_roots(space.roots, table, task);
  local_barrier();
  transform_pair(v, space);
}

INLINE void transform_pair_back(Number* v, Workspace space) {
  limit_lookahead();
  row_last_inverse(v, space.shared, space.roots);
}

INLINE void store_pair(const Number* v, Pair pair, global ulong2* spectrum) {
  EACH_BUTTERFLY (butterfly, row_first) {
    if (butterfly.line == 0 || pair.x != pair.y)
      UNROLLED (k, row_first_radix) {
        write_point(row_cursor(spectrum, pair, butterfly), k * ROW_STEP,
                    conjugate_if(butterfly.line == 1, v[butterfly.at + k]));
      }
  }
}

// -(1 + w^k) / 4 for output k of the butterfly. For output 0, w^k is the first twiddle factor.
INLINE Number mirror_factor(local const Limbs* roots, ButterflyIndex butterfly, uint k) {
  const Number minus_quarter = from_limbs(kMinusQuarter);
  const Number first = finished(scaled(row_last_twiddle(roots, butterfly, 1), re(minus_quarter)));
  const Number term = rotated(first, k, row_last_radix);
  return number(re(for_product(plus(term, minus_quarter))), im(term));
}

INLINE void square_spectra(Number* v, Workspace space) {
  EACH_BUTTERFLY (butterfly, row_last) {
    UNROLLED (k, row_last_radix) {
      Number* a = &v[butterfly.at + k];
      Number* mirror = a + row_last_radix;
      const Product term = product_of(squared(for_product(minus(*a, *mirror))),
                                      mirror_factor(space.roots, butterfly, k));
      *a = squared_plus(*a, term);
      *mirror = squared_plus(*mirror, term);
    }
  }
}

// A multiplicand is a whole forward transform, in the order in which the last stage holds it.
INLINE Cursor multiplicand_cursor(global ulong2* multiplicand, uint task,
                                  ButterflyIndex butterfly) {
  return cursor_at(multiplicand, PAIRS * 2 * WIDTH, task * 2 * WIDTH + butterfly.block);
}

INLINE void prepare_pair(uint task, global const Pair* pairs, Workspace space,
                         global ulong2* spectrum, global const Limbs* table,
                         global ulong2* multiplicand) {
  Number v[ITEM_POINTS] = {0};
  load_pair_and_transform(v, pairs[task], task, space, spectrum, table);
  EACH_BUTTERFLY (butterfly, row_last) {
    UNROLLED (i, 2 * row_last_radix) {
      write_point(multiplicand_cursor(multiplicand, task, butterfly), i * row_last_blocks,
                  v[butterfly.at + i]);
    }
  }
}

INLINE void multiply_pair(uint task, global const Pair* pairs, Workspace space,
                          global ulong2* spectrum, global const Limbs* table,
                          global ulong2* multiplicand) {
  Number v[ITEM_POINTS] = {0};
  load_pair_and_transform(v, pairs[task], task, space, spectrum, table);
  EACH_BUTTERFLY (butterfly, row_last) {
    UNROLLED (k, row_last_radix) {
      Number* a = &v[butterfly.at + k];
      Number* mirror = a + row_last_radix;
      const Cursor cursor = multiplicand_cursor(multiplicand, task, butterfly);
      const Number c = read_point(cursor, k * row_last_blocks);
      const Number c_mirror = read_point(cursor, (k + row_last_radix) * row_last_blocks);
      const Number factor =
          times(for_product(minus(c, c_mirror)), mirror_factor(space.roots, butterfly, k));
      const Product term = product_of(for_product(minus(*a, *mirror)), factor);
      *a = times_plus(*a, c, term);
      *mirror = times_plus(*mirror, c_mirror, term);
    }
  }
  transform_pair_back(v, space);
  store_pair(v, pairs[task], spectrum);
}

KERNEL(ROW_ITEMS)
square_rows(global ulong2* spectrum, global const Limbs* table, global const Pair* pairs) {
  local Part shared[ROW_PARTS];
  local Limbs roots[LOCAL_ROOTS];
  const Workspace space = {shared, roots};
  const uint task = (uint)get_group_id(0);
  Number v[ITEM_POINTS] = {0};
  load_pair_and_transform(v, pairs[task], task, space, spectrum, table);
  square_spectra(v, space);
  transform_pair_back(v, space);
  store_pair(v, pairs[task], spectrum);
}

KERNEL(ROW_ITEMS)
prepare_rows(global ulong2* spectrum, global const Limbs* table, global const Pair* pairs,
             global ulong2* multiplicand) {
  local Part shared[ROW_PARTS];
  local Limbs roots[LOCAL_ROOTS];
  const Workspace space = {shared, roots};
  const uint task = (uint)get_group_id(0);
  prepare_pair(task, pairs, space, spectrum, table, multiplicand);
}

KERNEL(ROW_ITEMS)
multiply_rows(global ulong2* spectrum, global const Limbs* table, global const Pair* pairs,
              global ulong2* multiplicand) {
  local Part shared[ROW_PARTS];
  local Limbs roots[LOCAL_ROOTS];
  const Workspace space = {shared, roots};
  const uint task = (uint)get_group_id(0);
  multiply_pair(task, pairs, space, spectrum, table, multiplicand);
}
