// The first and the last pass of a multiplication. A group takes a strip of columns. In the first
// stage a work-item spans the strip, and so holds whole runs.

// The inverse factors also undo the scaling of the transform.
typedef struct __attribute__((aligned(2 * sizeof(Factor)))) {
  Factor forward;
  Factor inverse;
} Factors;

// The entries of the tables that a whole group shares.
typedef struct {
  Factor forward[STRIP_ENTRIES];
  Factor inverse[STRIP_ENTRIES];
  RunPhases phases[column_first_radix];
} StripWeights;

// What turns words into points and back.
typedef struct {
  global const Factors* factors;
  global const uint* phases;
  Base base;
  local StripWeights* of_strip;
} Weights;

// A barrier must come between this and their use.
INLINE void fetch_weights(Weights weights, uint strip) {
  UNROLLED (round, (STRIP_ENTRIES + COLUMN_ITEMS - 1) / COLUMN_ITEMS) {
    const uint i = my_item() + round * COLUMN_ITEMS;
    if (i >= STRIP_ENTRIES) continue;
    const Factors factors = weights.factors[strip * STRIP_ENTRIES + i];
    const uint phase = weights.phases[strip * STRIP_ENTRIES + i];
    weights.of_strip->forward[i] = factors.forward;
    weights.of_strip->inverse[i] = factors.inverse;
    weights.of_strip->phases[i / RUN_WORDS].of_words[i % RUN_WORDS] = phase;
  }
}

INLINE uint phase_of_offset(Weights weights, ButterflyIndex butterfly) {
  return weights.phases[OFFSET_ENTRIES + butterfly.offset];
}

INLINE uint row_of(ButterflyIndex butterfly, uint k) {
  return butterfly.offset + k * column_first_span;
}

// Run k of a butterfly. Its points lie a butterfly apart in `v`.
INLINE void weigh_run(Number* v, Run run, long carry, Weights weights, uint offset_phase, uint k) {
  const Place place = place_of(offset_phase, weights.of_strip->phases[k], weights.base);
  take_in_carry(&run, carry, &place);
  local const Factor* factors = weights.of_strip->forward + k * RUN_WORDS;
  Real reals[RUN_WORDS];
  UNROLLED (i, RUN_WORDS) reals[i] = weighted(run.words[i], factors[i], place.wraps[i]);
  UNROLLED (i, STRIP) v[k + i * column_first_radix] = number(reals[2 * i], reals[2 * i + 1]);
}

// Returns the carry out.
INLINE long unweigh_run(Run* run, const Number* v, Weights weights, uint offset_phase, uint k,
                        Affine then, Roundoff* roundoff) {
  const Place place = place_of(offset_phase, weights.of_strip->phases[k], weights.base);
  local const Factor* factors = weights.of_strip->inverse + k * RUN_WORDS;
  Coefficient coefficients[RUN_WORDS];
  Real reals[RUN_WORDS];
  UNROLLED (i, STRIP) {
    reals[2 * i] = re(v[k + i * column_first_radix]);
    reals[2 * i + 1] = im(v[k + i * column_first_radix]);
  }
  UNROLLED (i, RUN_WORDS) {
    coefficients[i] = unweighted(reals[i], factors[i], place.wraps[i], roundoff);
    coefficients[i].rest *= then.multiplier;
    coefficients[i].top *= then.multiplier;
    if (i == then.word % RUN_WORDS) coefficients[i].rest += then.addend;
  }
  return split_run(run, coefficients, &place);
}

// The addend goes to one run alone.
INLINE Affine affine_for(Affine then, uint strip, ButterflyIndex butterfly, uint k) {
  const uint run = then.word / RUN_WORDS;
  const uint row = run / STRIPS;
  if (k != row / column_first_span || strip != run % STRIPS ||
      butterfly.offset != row % column_first_span) {
    then.addend = 0;
  }
  return then;
}

// Output k of the last stage's block b goes to row k * blocks + b, so that neighbouring work-items
// touch neighbouring rows. The CPU knows which frequency that is.
INLINE Cursor strip_cursor(global ulong2* spectrum, uint strip, ButterflyIndex butterfly) {
  return cursor_at(spectrum, POINTS,
                   spectrum_index(butterfly.block, strip * STRIP + butterfly.line));
}

INLINE void store_strip(const Number* v, uint strip, global ulong2* spectrum) {
  EACH_BUTTERFLY (butterfly, column_last) {
    UNROLLED (k, column_last_radix) {
      write_point(strip_cursor(spectrum, strip, butterfly), k * column_last_blocks * COLUMNS,
                  v[butterfly.at + k]);
    }
  }
}

// The first rows are written together with their mirrors, the last.
INLINE bool is_early_row(uint k) {
  return k < EARLY_ROWS || k >= column_last_radix - EARLY_ROWS;
}

INLINE void load_strip(Number* v, uint strip, global ulong2* spectrum, Points points) {
  EACH_BUTTERFLY (butterfly, column_last) {
    UNROLLED (k, column_last_radix) {
      if (!is_among(points, is_early_row(k))) continue;
      v[butterfly.at + k] =
          read_point(strip_cursor(spectrum, strip, butterfly), k * column_last_blocks * COLUMNS);
    }
  }
}

// Through local memory, so that only one work-item of a group touches the global maximum. Round-off
// is never negative, so its bits order like an integer.
INLINE void report_roundoff(float roundoff, local uint* of_group, global uint* largest) {
  if (my_item() == 0) *of_group = 0;
  local_barrier();
  atomic_max(of_group, as_uint(roundoff));
  local_barrier();
  if (my_item() == 0) atomic_max(largest, *of_group);
}

// Finishes the carries, applies the weights and transforms.
INLINE void transform_strip(uint task, local Part* shared, global ulong2* spectrum, global Run* reg,
                            global const Limbs* roots, Weights weights) {
  // Backwards, because the strips that were written last are the likeliest to be in the cache.
  const uint strip = STRIPS - 1 - task;
  Number v[ITEM_POINTS] = {0};
  fetch_weights(weights, strip);
  local_barrier();
  EACH_BUTTERFLY (butterfly, column_first) {
    const uint offset_phase = phase_of_offset(weights, butterfly);
    UNROLLED (k, column_first_radix) {
      const uint row = row_of(butterfly, k);
      const long carry = carries_of(reg)[index_of_run_before(strip, row)];
      weigh_run(v + butterfly.at, reg[run_index(strip, row)], carry, weights, offset_phase, k);
    }
  }
  column_last_forward(v, shared, roots);
  store_strip(v, strip, spectrum);
}

INLINE void load_strip_and_transform_back(Number* v, uint strip, local Part* shared,
                                          global ulong2* spectrum, global const Limbs* roots,
                                          Weights weights) {
  load_strip(v, strip, spectrum, kAllPoints);
  fetch_weights(weights, strip);
  column_last_inverse(v, shared, roots);
}

// Removes the weights, rounds, and starts the carries. Returns the round-off.
INLINE float store_words(const Number* v, uint strip, global Run* reg, Weights weights,
                         Affine then) {
  Roundoff roundoff = {0};
  EACH_BUTTERFLY (butterfly, column_first) {
    const uint offset_phase = phase_of_offset(weights, butterfly);
    UNROLLED (k, column_first_radix) {
      Run run;
      const long carry = unweigh_run(&run, v + butterfly.at, weights, offset_phase, k,
                                     affine_for(then, strip, butterfly, k), &roundoff);
      store_run(reg, strip, row_of(butterfly, k), run, carry);
    }
  }
  return worst_roundoff(roundoff);
}

KERNEL(COLUMN_ITEMS)
forward_columns(global ulong2* spectrum, global Run* reg, global const Limbs* roots,
                global const Factors* factors, global const uint* phases, Base base) {
  local Part shared[COLUMN_PARTS];
  local StripWeights strip_weights;
  const Weights weights = {factors, phases, base, &strip_weights};
  transform_strip((uint)get_group_id(0), shared, spectrum, reg, roots, weights);
}

KERNEL(COLUMN_ITEMS)
inverse_columns(global ulong2* spectrum, global Run* reg, global const Limbs* roots,
                global const Factors* factors, global const uint* phases, Base base, int multiplier,
                Addend addend, global uint* largest_roundoff) {
  local Part shared[COLUMN_PARTS];
  local StripWeights strip_weights;
  local uint group_roundoff;
  const Weights weights = {factors, phases, base, &strip_weights};
  const uint strip = (uint)get_group_id(0);
  Number v[ITEM_POINTS] = {0};
  load_strip_and_transform_back(v, strip, shared, spectrum, roots, weights);
  const float roundoff = store_words(v, strip, reg, weights, affine_of(multiplier, addend));
  report_roundoff(roundoff, &group_roundoff, largest_roundoff);
}
