// The sizes of words, and the carries between them. The IBDWT gives each word p / WORDS bits,
// rounded up or down, and a weight that makes a cyclic convolution a product modulo 2^p - 1.
//
// A run is the words that one row has in one strip of columns, and belongs to one work-item. A
// register holds each run as balanced digits, beside the carry out of it. Whoever reads a run takes
// in the carry of the run before. So the carry needs no pass over memory of its own.

#define STRIPS (COLUMNS / STRIP)
#define RUNS (STRIPS * HEIGHT)
#define RUN_WORDS (2 * STRIP)

typedef struct __attribute__((aligned(RUN_WORDS * sizeof(Word) < 16 ? 8 : 16))) {
  Word words[RUN_WORDS];
} Run;

typedef struct {
  uint small_bits;  // A word has this many bits, or one more if its phase is below big_phases.
  uint big_phases;
} Base;

// Folded into the carry after a squaring.
typedef struct {
  int multiplier;
  uint word;  // The one that takes the addend.
  long addend;
} Affine;

// A value times 2^b, where b WORDS = word * exponent + remainder.
typedef struct {
  int value;
  uint word;
  uint remainder;
  uint exponent;
} Addend;

INLINE Affine affine_of(int multiplier, Addend addend) {
  const Affine affine = {multiplier, addend.word, addend.value * (1L << addend.remainder / WORDS)};
  return affine;
}

// A squaring doubles b, modulo the exponent.
INLINE Addend after_squaring(Addend addend) {
  const bool passes_word = addend.remainder >= addend.exponent - addend.remainder;
  addend.remainder = 2 * addend.remainder - (passes_word ? addend.exponent : 0);
  addend.word = (2 * addend.word + passes_word) % WORDS;
  return addend;
}

// The phase of word j is the fractional part of -j p / WORDS, in units of 2^-32. It gives the
// word's size and its weight. It is the sum of two terms, which a table holds rounded up. Rows come
// in blocks of column_first_span. The row's term is for its offset in the block, and the column's
// for the word above it in the block's first row.
//
// The column's term gives a word its Factor. The rest of its weight comes with the twiddle factors
// of the later stages, each for one digit of the offset. How often the phases of those digits wrap
// when they are added stands in the two lowest bits of the row's term.
typedef struct __attribute__((aligned(RUN_WORDS < 4 ? 8 : 16))) {
  uint of_words[RUN_WORDS];
} RunPhases;

typedef struct {
  uint bits[RUN_WORDS];
  uint wraps[RUN_WORDS];
} Place;

// The table has the first rows' words strip by strip, and then the offsets.
#define STRIP_ENTRIES (column_first_radix * RUN_WORDS)
#define OFFSET_ENTRIES (STRIPS * STRIP_ENTRIES)

// Both comparisons are written as the carry of a long sum, which takes fewer instructions.
INLINE Place place_of(uint offset_phase, RunPhases run, Base base) {
  Place place;
  UNROLLED (i, RUN_WORDS) {
    const ulong phase = upsample(offset_phase % 4, offset_phase) + run.of_words[i];
    place.wraps[i] = (uint)(phase >> 32);
    place.bits[i] =
        (uint)((upsample(base.small_bits + 1, base.big_phases - 1) - (uint)phase) >> 32);
  }
  return place;
}

INLINE Word balanced_digit(long value, uint bits) {
  if (sizeof(Word) == 8) return shifted_down(shifted_up(value, 64 - bits), 64 - bits);
  return as_int((uint)value << (32 - bits)) >> (32 - bits);
}

// What is left above the balanced digit. The remainder tells the compiler that shifts are short.
INLINE long carry_of(long value, uint bits) {
  return (sizeof(Word) == 8 ? shifted_down(value, bits) : value >> bits % 32) +
         (balanced_digit(value, bits) < 0);
}

// Returns the carry out.
INLINE long split_run(Run* run, const Coefficient* coefficients, const Place* place) {
  long carry = 0;
  UNROLLED (i, RUN_WORDS) {
    const long rest = coefficients[i].rest + carry;
    run->words[i] = balanced_digit(rest, place->bits[i]);
    carry = carry_of(rest, place->bits[i]);
    // Only wide words have products beyond 64 bits.
    if (sizeof(Word) == 8) carry += shifted_up(coefficients[i].top, TOP_PLACE - place->bits[i]);
  }
  return carry;
}

// The last of the CARRY_WORDS takes what remains, and so may lie slightly outside its range.
INLINE void take_in_carry(Run* run, long carry, const Place* place) {
  UNROLLED (i, CARRY_WORDS - 1) {
    const long sum = run->words[i] + carry;
    run->words[i] = balanced_digit(sum, place->bits[i]);
    carry = carry_of(sum, place->bits[i]);
  }
  run->words[CARRY_WORDS - 1] += (Word)carry;
}

// A register keeps together the runs of a strip.
INLINE uint run_index(uint strip, uint row) {
  return strip * HEIGHT + row;
}

// Before the first strip comes the last, one row up.
INLINE uint index_of_run_before(uint strip, uint row) {
  return strip > 0 ? run_index(strip - 1, row)
                   : run_index(STRIPS - 1, (row > 0 ? row : HEIGHT) - 1);
}

INLINE global long* carries_of(global Run* reg) {
  return (global long*)(reg + RUNS);
}

INLINE Run load_run(global Run* reg, uint strip, uint row, const Place* place) {
  Run run = reg[run_index(strip, row)];
  take_in_carry(&run, carries_of(reg)[index_of_run_before(strip, row)], place);
  return run;
}

INLINE void store_run(global Run* reg, uint strip, uint row, Run run, long carry) {
  reg[run_index(strip, row)] = run;
  carries_of(reg)[run_index(strip, row)] = carry;
}
