// The first and the last pass of a multiplication. A group takes a strip of columns.

#define STRIPS (COLUMNS / STRIP)

// In the spectrum, the columns of the matrix are folded into MIDDLE bands of HEIGHT rows.
INLINE uint column_spectrum_index(uint frequency, uint column) {
  return spectrum_index(frequency + column / WIDTH * HEIGHT, column % WIDTH);
}

// Finishes the carries, applies the weights and transforms.
INLINE void forward_strip(uint task, local Part* shared, global Number* spectrum, global long* reg,
                          global const Number* roots, Weights weights, Base base) {
  // Backwards, because the strips that were written last are the likeliest to be in the cache.
  const uint column = (STRIPS - 1 - task) * STRIP + my_line(COLUMN_FIRST);
  const uint2 phase = column_phases(weights.phases, column);
  const double2 weight = column_weights(weights, column);
  Number v[MAX_POINTS];
  EACH_POINT (at, COLUMN_FIRST) {
    const uint row = my_point(COLUMN_FIRST, at);
    const Place place = place_at(weights.phases[row], phase);
    v[at] = convert_double2(load_point(reg, row, column, base, place)) *
            point_weights(weights.factors[row].x, weight, place, 0.5);
  }
  column_forward(v, shared, roots);
  EACH_POINT (at, COLUMN_LAST) {
    spectrum[column_spectrum_index(my_point(COLUMN_LAST, at), column)] = v[at];
  }
}

// Transforms back, removes the weights, rounds, and starts the carries. Returns the round-off.
INLINE uint inverse_strip(uint task, local Part* shared, global long* reg,
                          global const Number* spectrum, global const Number* roots,
                          Weights weights, Base base, Affine then) {
  const uint column = task * STRIP + my_line(COLUMN_FIRST);
  Number v[MAX_POINTS];
  EACH_POINT (at, COLUMN_LAST) {
    v[at] = spectrum[column_spectrum_index(my_point(COLUMN_LAST, at), column)];
  }
  column_inverse(v, shared, roots);

  const uint2 phase = column_phases(weights.phases, column);
  const double2 weight = column_inverse_weights(weights, column);
  Roundoff roundoff = {0, 0};
  EACH_POINT (at, COLUMN_FIRST) {
    const uint row = my_point(COLUMN_FIRST, at);
    const Place place = place_at(weights.phases[row], phase);
    const double2 inverse = point_weights(weights.factors[row].y, weight, place, 2.0);
    long2 words = (long2)(round_product(v[at].x, inverse.x, &roundoff),
                          round_product(v[at].y, inverse.y, &roundoff));
    words *= then.multiplier;
    if (at == 0 && row == 0 && column == 0) words.x += then.addend;
    store_point(reg, register_index(row, column), words, base, place);
  }
  return worst_roundoff(roundoff);
}

// Through local memory, so that only one work-item of a group touches the global maximum.
INLINE void report_roundoff(uint roundoff, local uint* of_group, global uint* largest) {
  if (my_item() == 0) *of_group = 0;
  local_barrier();
  atomic_max(of_group, roundoff);
  local_barrier();
  if (my_item() == 0) atomic_max(largest, *of_group);
}

KERNEL(GROUP_SIZE)
forward_columns(global Number* spectrum, global long* reg, global const Number* roots,
                global const double2* factors, global const uint* phases, Base base) {
  local Part shared[SHARED_PARTS];
  const Weights weights = {factors, phases};
  forward_strip((uint)get_group_id(0), shared, spectrum, reg, roots, weights, base);
}

KERNEL(GROUP_SIZE)
inverse_columns(global Number* spectrum, global long* reg, global const Number* roots,
                global const double2* factors, global const uint* phases, Base base, Affine then,
                global uint* largest_roundoff) {
  local Part shared[SHARED_PARTS];
  local uint group_roundoff;
  const Weights weights = {factors, phases};
  const uint roundoff =
      inverse_strip((uint)get_group_id(0), shared, reg, spectrum, roots, weights, base, then);
  report_roundoff(roundoff, &group_roundoff, largest_roundoff);
}
