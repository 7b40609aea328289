// One stage of a line's transform, in Stockham's self-sorting form. Its `forward` and `inverse`
// include the stages before it, so those of the last stage are the whole transform. The inverse
// starts with the points where the forward transform left them.
//
// SHAPE      this stage's view of the line
// BUTTERFLY  the name of the butterfly of its radix
// STRIDE     the product of the radices before it
// PADDING    local memory left empty after each block of its outputs, against bank conflicts
// TWIDDLES   where its twiddle factors start in the table of roots
// PREVIOUS, PREVIOUS_PADDING   of the stage before, if any

INLINE void OWN(twiddle)(Number* v, global const Number* roots, uint round, bool inverse) {
  const uint count = SHAPE.spacing / STRIDE;
  if (count == 1) return;
  global const Number* twiddles = roots + TWIDDLES + my_butterfly(SHAPE, round) / STRIDE;
  UNROLLED (k, SHAPE.radix - 1) {
    const Number twiddle = twiddles[k * count];
    v[k + 1] = times(v[k + 1], inverse ? conjugate(twiddle) : twiddle);
  }
}

INLINE uint OWN(output_slot)(uint at) {
  const uint b = my_butterfly(SHAPE, at / SHAPE.radix);
  const uint first = b % STRIDE + b / STRIDE * (STRIDE * SHAPE.radix + PADDING);
  return (first + at % SHAPE.radix * STRIDE) * SHAPE.lines + my_line(SHAPE);
}

INLINE void OWN(store_outputs)(const Number* v, local Part* shared, uint part) {
  EACH_POINT (at, SHAPE) shared[OWN(output_slot)(at)] = part_of(v[at], part);
}

INLINE void OWN(load_outputs)(Number* v, local const Part* shared, uint part) {
  EACH_POINT (at, SHAPE) set_part(&v[at], part, shared[OWN(output_slot)(at)]);
}

#if STRIDE > 1

INLINE uint OWN(input_slot)(uint at) {
  const uint b = my_butterfly(SHAPE, at / SHAPE.radix);
  const uint step = SHAPE.spacing / STRIDE * (STRIDE + PREVIOUS_PADDING);
  const uint first = b + b / STRIDE * PREVIOUS_PADDING;
  return (first + at % SHAPE.radix * step) * SHAPE.lines + my_line(SHAPE);
}

// Points change hands one part at a time, which halves the local memory needed. That memory must
// be free on entry, and is free again on return.
INLINE void OWN(take_over)(Number* v, local Part* shared, uint part) {
  JOINED(PREVIOUS, store_outputs)(v, shared, part);
  local_barrier();
  EACH_POINT (at, SHAPE) set_part(&v[at], part, shared[OWN(input_slot)(at)]);
  local_barrier();
}

INLINE void OWN(hand_back)(Number* v, local Part* shared, uint part) {
  EACH_POINT (at, SHAPE) shared[OWN(input_slot)(at)] = part_of(v[at], part);
  local_barrier();
  JOINED(PREVIOUS, load_outputs)(v, shared, part);
  local_barrier();
}

#endif

INLINE void OWN(forward)(Number* v, local Part* shared, global const Number* roots) {
#if STRIDE > 1
  JOINED(PREVIOUS, forward)(v, shared, roots);
  OWN(take_over)(v, shared, 0);
  OWN(take_over)(v, shared, 1);
#endif
  EACH_BUTTERFLY (round, SHAPE) {
    JOINED(BUTTERFLY, forward)(v + round * SHAPE.radix);
    OWN(twiddle)(v + round * SHAPE.radix, roots, round, false);
  }
}

INLINE void OWN(inverse)(Number* v, local Part* shared, global const Number* roots) {
  EACH_BUTTERFLY (round, SHAPE) {
    OWN(twiddle)(v + round * SHAPE.radix, roots, round, true);
    JOINED(BUTTERFLY, inverse)(v + round * SHAPE.radix);
  }
#if STRIDE > 1
  OWN(hand_back)(v, shared, 0);
  OWN(hand_back)(v, shared, 1);
  JOINED(PREVIOUS, inverse)(v, shared, roots);
#endif
}
