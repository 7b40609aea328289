// The pass between the two column passes: transform a pair of rows, multiply, transform back.
//
// Real words were packed two to a point, so the product at frequency k involves its mirror -k too.
// With a and c the factors' values at k, and a' and c' the conjugates of their values at -k, it is
//   a c - (1 + w^k) (a - a') (c - c') / 4,   where w = exp(-2 pi i / POINTS).

#define PAIRS (ROWS / 2)

INLINE uint my_side(void) {
  return my_line(ROW_FIRST);
}

// The twiddle between the levels is w^(row * column): one factor for the butterfly, and one for
// the point within it.
INLINE Number level_twiddle(global const Number* roots, uint pair, uint at) {
  const uint entries = ROW_FIRST.spacing + ROW_FIRST.radix;
  global const Number* table = roots + LEVEL_ROOTS + pair * entries * 2 + my_side();
  const Number of_butterfly = table[2 * my_butterfly(ROW_FIRST, at / ROW_FIRST.radix)];
  const uint k = at % ROW_FIRST.radix;
  return k == 0 ? of_butterfly : times(of_butterfly, table[2 * (ROW_FIRST.spacing + k)]);
}

INLINE void load_and_transform(uint pair, Number* v, local Part* shared,
                               global const Number* spectrum, global const Number* roots) {
  EACH_POINT (at, ROW_FIRST) v[at] = spectrum[pair_index(pair, my_side(), my_point(ROW_FIRST, at))];
  EACH_POINT (at, ROW_FIRST) v[at] = times(v[at], level_twiddle(roots, pair, at));
  row_forward(v, shared, roots);
}

INLINE void transform_back_and_store(uint pair, Number* v, local Part* shared,
                                     global Number* spectrum, global const Number* roots) {
  row_inverse(v, shared, roots);
  EACH_POINT (at, ROW_FIRST) v[at] = times(v[at], conjugate(level_twiddle(roots, pair, at)));
  EACH_POINT (at, ROW_FIRST) spectrum[pair_index(pair, my_side(), my_point(ROW_FIRST, at))] = v[at];
}

// A transformed pair of rows is laid out with its two sides interleaved.
INLINE uint own_slot(uint at) {
  return 2 * my_point(ROW_LAST, at) + my_side();
}

INLINE uint mirror_slot(uint pair, uint at) {
  const uint of_frequency_0 = 2 * WIDTH - my_side() - (pair > 0);
  return (of_frequency_0 - 2 * my_point(ROW_LAST, at)) % (2 * WIDTH);
}

// One part of a - a' for every point.
INLINE void mirror_differences(uint pair, Number* differences, const Number* v, local Part* shared,
                               uint part) {
  EACH_POINT (at, ROW_LAST) shared[own_slot(at)] = part_of(v[at], part);
  local_barrier();
  EACH_POINT (at, ROW_LAST) {
    const Number mirror = (Number)(shared[mirror_slot(pair, at)]);
    set_part(&differences[at], part, part_of(minus(v[at], conjugate(mirror)), part));
  }
  local_barrier();
}

// -(1 + w^k) / 4, for k = row + ROWS * frequency.
INLINE Number mirror_factor(global const Number* roots, uint pair, uint at) {
  const Number of_row = scaled(roots[ROW_ROOTS + 2 * pair + my_side()], -0.25);
  return times_plus(of_row, roots[WIDTH_ROOTS + my_point(ROW_LAST, at)], (Number)(-0.25, 0));
}

// Squares, unless there is a factor.
INLINE void multiply_pair(uint pair, local Part* shared, global Number* spectrum,
                          global const Number* roots, bool has_factor,
                          global const Number* factor) {
  Number v[MAX_POINTS];
  Number differences[MAX_POINTS];
  load_and_transform(pair, v, shared, spectrum, roots);
  mirror_differences(pair, differences, v, shared, 0);
  mirror_differences(pair, differences, v, shared, 1);
  EACH_POINT (at, ROW_LAST) {
    Number direct = squared(v[at]);
    Number crossed = squared(differences[at]);
    if (has_factor) {
      const Number c = factor[pair * 2 * WIDTH + own_slot(at)];
      const Number mirror = conjugate(factor[pair * 2 * WIDTH + mirror_slot(pair, at)]);
      direct = times(v[at], c);
      crossed = times(differences[at], minus(c, mirror));
    }
    v[at] = times_plus(crossed, mirror_factor(roots, pair, at), direct);
  }
  transform_back_and_store(pair, v, shared, spectrum, roots);
}

KERNEL(GROUP_SIZE) square_rows(global Number* spectrum, global const Number* roots) {
  local Part shared[SHARED_PARTS];
  multiply_pair((uint)get_group_id(0), shared, spectrum, roots, false, 0);
}

KERNEL(GROUP_SIZE)
multiply_rows(global Number* spectrum, global const Number* roots, global const Number* factor) {
  local Part shared[SHARED_PARTS];
  multiply_pair((uint)get_group_id(0), shared, spectrum, roots, true, factor);
}

// Leaves a whole forward transform, as multiply_rows takes it.
KERNEL(GROUP_SIZE)
prepare_rows(global const Number* spectrum, global const Number* roots, global Number* factor) {
  local Part shared[SHARED_PARTS];
  const uint pair = (uint)get_group_id(0);
  Number v[MAX_POINTS];
  load_and_transform(pair, v, shared, spectrum, roots);
  EACH_POINT (at, ROW_LAST) factor[pair * 2 * WIDTH + own_slot(at)] = v[at];
}
