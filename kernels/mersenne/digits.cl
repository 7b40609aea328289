// The sizes of words, and the carries between them.
//
// A register holds each point as a small low word and a wide high word that still contains the
// carry out of the point. Whoever reads a point finishes that carry from its left neighbour. So no
// work-group ever waits for another, and the carry needs no pass over memory of its own.

typedef struct {
  uint small_bits;  // A word has this many bits, or one more if it is big.
  uint big_words;
} Base;

// Folded into the carry after a squaring.
typedef struct {
  int multiplier;
  int addend;
} Affine;

// The phase of word j is -j p mod WORDS. It gives the word's size and its weight. It is the sum of
// a term for the row and a term for the word's place in the row, and a table holds both.
typedef struct {
  uint2 phases;
  int2 wrapped;  // Whether the sum passed WORDS.
} Place;

INLINE uint column_entry(uint column) {
  return HEIGHT + 2 * column;
}

INLINE uint2 column_phases(global const uint* phases, uint column) {
  return vload2(0, phases + column_entry(column));
}

INLINE Place place_at(uint row_phase, uint2 column) {
  const uint2 sum = column + row_phase;
  const Place place = {min(sum, sum - WORDS), sum >= (uint2)(WORDS)};
  return place;
}

INLINE uint word_bits(Base base, uint phase) {
  return base.small_bits + (phase < base.big_words);
}

INLINE uint bits_of_word_before(Base base, uint phase) {
  return base.small_bits + (phase >= WORDS - base.big_words);
}

INLINE int balanced_digit(long value, uint bits) {
  return as_int((uint)value << (32 - bits)) >> (32 - bits);
}

// What is left above the balanced digit.
INLINE long carry_of(long value, uint bits) {
  return (value + (1u << (bits - 1))) >> bits;
}

INLINE global int* low_words(global long* reg) {
  return (global int*)(reg + POINTS);
}

INLINE void store_point(global long* reg, uint index, long2 words, Base base, Place place) {
  const uint bits = word_bits(base, place.phases.x);
  low_words(reg)[index] = balanced_digit(words.x, bits);
  reg[index] = words.y + carry_of(words.x, bits);
}

// The row of the point before, which is in the last column if this one is in the first.
INLINE uint row_before(uint row, uint column) {
  return column > 0 ? row : (row > 0 ? row : HEIGHT) - 1;
}

INLINE uint column_before(uint column) {
  return (column + COLUMNS - 1) % COLUMNS;
}

// The second word takes what remains of the carry, and so may lie slightly outside its range.
INLINE int2 load_point(global long* reg, uint row, uint column, Base base, Place place) {
  const uint index = register_index(row, column);
  const long before = reg[register_index(row_before(row, column), column_before(column))];
  const long low =
      low_words(reg)[index] + carry_of(before, bits_of_word_before(base, place.phases.x));
  const uint low_bits = word_bits(base, place.phases.x);
  const int high = balanced_digit(reg[index], word_bits(base, place.phases.y));
  return (int2)(balanced_digit(low, low_bits), high + (int)carry_of(low, low_bits));
}
