// What needs no transform. A work-item takes one run, in the order in which registers hold them.

INLINE uint my_strip(void) {
  return (uint)get_global_id(0) / HEIGHT;
}

INLINE uint my_row(void) {
  return (uint)get_global_id(0) % HEIGHT;
}

INLINE Place place_at(global const uint* phases, Base base, uint strip, uint row) {
  global const RunPhases* of_strip = (global const RunPhases*)(phases + strip * STRIP_ENTRIES);
  return place_of(phases[OFFSET_ENTRIES + row % column_first_span],
                  of_strip[row / column_first_span], base);
}

INLINE Run run_at(global Run* reg, global const uint* phases, Base base, uint index) {
  const Place place = place_at(phases, base, index / HEIGHT, index % HEIGHT);
  return load_run(reg, index / HEIGHT, index % HEIGHT, &place);
}

KERNEL(PLAIN_ITEMS) import_words(global Run* reg, global const Run* words) {
  store_run(reg, my_strip(), my_row(), words[my_row() * STRIPS + my_strip()], 0);
}

KERNEL(PLAIN_ITEMS)
export_words(global Run* words, global Run* reg, global const uint* phases, Base base) {
  words[my_row() * STRIPS + my_strip()] = run_at(reg, phases, base, (uint)get_global_id(0));
}

// Not in place, since neighbours read each other's carries.
INLINE void subtract_run(uint strip, uint row, global Run* difference, global Run* a, global Run* b,
                         global const uint* phases, Base base) {
  const Place place = place_at(phases, base, strip, row);
  Run run = load_run(a, strip, row, &place);
  const Run term = load_run(b, strip, row, &place);
  Coefficient coefficients[RUN_WORDS];
  UNROLLED (i, RUN_WORDS) {
    coefficients[i].rest = (long)run.words[i] - term.words[i];
    coefficients[i].top = 0;
  }
  const long carry = split_run(&run, coefficients, &place);
  store_run(difference, strip, row, run, carry);
}

KERNEL(PLAIN_ITEMS)
subtract_registers(global Run* difference, global Run* a, global Run* b, global const uint* phases,
                   Base base) {
  subtract_run(my_strip(), my_row(), difference, a, b, phases, base);
}

// Words stand for a multiple of 2^p - 1 exactly when some carries turn every one of them into
// zero. Such carries are far smaller than a word, so each can be had from the word before alone.
KERNEL(PLAIN_ITEMS)
flag_nonzero(global uint* flag, global Run* reg, global const uint* phases, Base base) {
  const uint before = index_of_run_before(my_strip(), my_row());
  const Place place_before = place_at(phases, base, before / HEIGHT, before % HEIGHT);
  const Run run_before = run_at(reg, phases, base, before);
  long carry = carry_of(run_before.words[RUN_WORDS - 1], place_before.bits[RUN_WORDS - 1]);

  const Place place = place_at(phases, base, my_strip(), my_row());
  const Run run = load_run(reg, my_strip(), my_row(), &place);
  bool vanishes = true;
  UNROLLED (i, RUN_WORDS) {
    const long sum = run.words[i] + carry;
    carry = carry_of(run.words[i], place.bits[i]);
    vanishes &= sum == carry * (1L << place.bits[i]);
  }
  if (!vanishes) atomic_or(flag, 1);
}
