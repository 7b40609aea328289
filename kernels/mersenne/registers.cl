// What needs no transform. A work-item takes one point, in the order in which registers hold them.

INLINE uint my_row(void) {
  return (uint)get_global_id(0) / STRIP % HEIGHT;
}

INLINE uint my_column(void) {
  const uint index = (uint)get_global_id(0);
  return index / (STRIP * HEIGHT) * STRIP + index % STRIP;
}

INLINE Place place_of(global const uint* phases, uint row, uint column) {
  return place_at(phases[row], column_phases(phases, column));
}

KERNEL(PLAIN_GROUP)
import_words(global long* reg, global const int2* words, global const uint* phases, Base base) {
  const long2 point = convert_long2(words[my_row() * COLUMNS + my_column()]);
  store_point(reg, (uint)get_global_id(0), point, base, place_of(phases, my_row(), my_column()));
}

KERNEL(PLAIN_GROUP)
export_words(global int2* words, global long* reg, global const uint* phases, Base base) {
  const Place place = place_of(phases, my_row(), my_column());
  words[my_row() * COLUMNS + my_column()] = load_point(reg, my_row(), my_column(), base, place);
}

// Not in place, since neighbours read each other's points.
KERNEL(PLAIN_GROUP)
add_registers(global long* sum, global long* a, global long* b, int sign, global const uint* phases,
              Base base) {
  const Place place = place_of(phases, my_row(), my_column());
  const long2 point = convert_long2(load_point(a, my_row(), my_column(), base, place)) +
                      convert_long2(load_point(b, my_row(), my_column(), base, place)) * sign;
  store_point(sum, (uint)get_global_id(0), point, base, place);
}

// Words stand for a multiple of 2^p - 1 exactly when some carries turn every one of them into
// zero. Such carries are far smaller than a word, so each can be had from the word before alone.
KERNEL(PLAIN_GROUP)
flag_nonzero(global uint* flag, global long* reg, global const uint* phases, Base base) {
  const uint row = row_before(my_row(), my_column());
  const uint column = column_before(my_column());
  const int before = load_point(reg, row, column, base, place_of(phases, row, column)).y;
  const Place place = place_of(phases, my_row(), my_column());
  const int2 point = load_point(reg, my_row(), my_column(), base, place);

  const uint low_bits = word_bits(base, place.phases.x);
  const uint high_bits = word_bits(base, place.phases.y);
  const long low = point.x + carry_of(before, bits_of_word_before(base, place.phases.x));
  const long high = point.y + carry_of(low, low_bits);
  const bool vanishes = balanced_digit(low, low_bits) == 0 &&
                        high == carry_of(point.y, high_bits) * (1L << high_bits);
  if (!vanishes) atomic_or(flag, 1);
}
