// One stage of a line's transform. It multiplies by twiddle factors that depend on the block alone,
// and leaves each output where an input was, so frequencies end in digit-reversed order. Its
// `forward` and `inverse` include the stages before it: those of the last stage are the whole
// transform.
//
// RADIX, BLOCKS, SPAN  it takes BLOCKS blocks of RADIX * SPAN points
// LINES, OWN_LINES     how many lines the group has, and how many of them one work-item takes
// ITEMS, ROUNDS        the work-items of the group, and the butterflies of each
// LANE_GROUPS          how many there are, of LANE_GROUP_SIZE each; the first stage has one
// ROOTS_IN, INVERSES   which memory holds the roots, and where their inverses start, or 0 if
//                      conjugates serve
// TWIDDLES             where its twiddle factors start among them, or -1 if all are 1
// TWISTS               if not -1, where a further factor for each lane group starts
// *_PITCH              the layout of local memory, chosen against bank conflicts
// PREVIOUS             the name of the stage before, if any

enum { OWN(radix) = RADIX, OWN(blocks) = BLOCKS, OWN(span) = SPAN, OWN(rounds) = ROUNDS };
enum { OWN(keeps_all_busy) = ITEMS * ROUNDS * OWN_LINES == LINES * BLOCKS * SPAN };

INLINE ButterflyIndex OWN(butterfly)(uint round) {
  const uint sharers = LINES / OWN_LINES;
  const uint butterflies = BLOCKS / LANE_GROUPS * SPAN * sharers;
  const uint place =
      (LANE_GROUPS == 1 ? my_item() : my_item() % LANE_GROUP_SIZE) + round * LANE_GROUP_SIZE;
  ButterflyIndex butterfly;
  butterfly.lane_group = LANE_GROUPS == 1 ? 0 : my_item() / LANE_GROUP_SIZE;
  butterfly.is_busy =
      (LANE_GROUPS * LANE_GROUP_SIZE == ITEMS || butterfly.lane_group < LANE_GROUPS) &&
      ((round + 1) * LANE_GROUP_SIZE <= butterflies || place < butterflies);
  butterfly.line = sharers == 1 ? 0 : hidden(place % sharers);
  butterfly.block_in_lane_group = BLOCKS == LANE_GROUPS ? 0 : place / sharers / SPAN;
  butterfly.block = butterfly.lane_group * (BLOCKS / LANE_GROUPS) + butterfly.block_in_lane_group;
  butterfly.offset = place / sharers - butterfly.block_in_lane_group * SPAN;
  butterfly.at = round * OWN_LINES * RADIX;
  return butterfly;
}

// For input k, from 1 up.
INLINE Number OWN(twiddle)(ROOTS_IN const Limbs* roots, ButterflyIndex butterfly, uint k) {
#if TWISTS < 0
  return from_limbs((roots + butterfly.block)[TWIDDLES + (k - 1) * BLOCKS]);
#else
  const Limbs twist = (roots + butterfly.lane_group)[TWISTS + (k - 1) * LANE_GROUPS];
  const Limbs plain =
      (roots + butterfly.block_in_lane_group)[TWIDDLES + (k - 1) * (BLOCKS / LANE_GROUPS)];
  return twisted(from_limbs(plain), from_limbs(twist));
#endif
}

INLINE void OWN(apply_twiddles)(Number* v, ROOTS_IN const Limbs* roots, ButterflyIndex butterfly,
                                bool inverse) {
#if TWIDDLES >= 0
  UNROLLED (line, OWN_LINES) v[line * RADIX] = for_sum(v[line * RADIX]);
  UNROLLED (k, RADIX - 1) {
    if (inverse && k % 8 == 0 && OWN(keeps_all_busy)) limit_lookahead();
    const Number twiddle = OWN(twiddle)(inverse ? roots + INVERSES : roots, butterfly, k + 1);
    UNROLLED (line, OWN_LINES) {
      Number* point = &v[line * RADIX + k + 1];
      *point = inverse && INVERSES == 0 ? times_conjugate(*point, twiddle) : times(*point, twiddle);
    }
  }
#endif
}

INLINE local Part* OWN(output)(local Part* shared, ButterflyIndex butterfly, uint i) {
  return shared +
         (butterfly.lane_group * LANE_GROUP_PITCH + butterfly.line * OUTPUT_LINE_PITCH +
          butterfly.block_in_lane_group * RADIX * OUTPUT_BLOCK_PITCH + butterfly.offset) +
         (i / RADIX * OUTPUT_LINE_PITCH + i % RADIX * OUTPUT_BLOCK_PITCH);
}

INLINE void OWN(store_outputs)(const Number* v, local Part* shared, uint part) {
  EACH_BUTTERFLY (butterfly, NAME) {
    UNROLLED (i, OWN_LINES * RADIX) {
      *OWN(output)(shared, butterfly, i) = part_of(to_limbs(v[butterfly.at + i]), part);
    }
  }
}

INLINE void OWN(load_outputs)(Limbs* arriving, local Part* shared, uint part) {
  EACH_BUTTERFLY (butterfly, NAME) {
    UNROLLED (i, OWN_LINES * RADIX) {
      set_part(&arriving[butterfly.at + i], part, *OWN(output)(shared, butterfly, i));
    }
  }
}

INLINE void OWN(unpack)(Number* v, const Limbs* arrived) {
  UNROLLED (i, ROUNDS * OWN_LINES * RADIX) v[i] = from_limbs(arrived[i]);
}

#if BLOCKS > 1

INLINE local Part* OWN(input)(local Part* shared, ButterflyIndex butterfly, uint i) {
  return shared +
         (butterfly.lane_group * LANE_GROUP_PITCH + butterfly.line * INPUT_LINE_PITCH +
          butterfly.block_in_lane_group * INPUT_BLOCK_PITCH + butterfly.offset) +
         (i / RADIX * INPUT_LINE_PITCH + i % RADIX * SPAN);
}

// Among all who trade points between the stage before and this one.
INLINE void OWN(barrier)(void) {
  if (BLOCKS == LANE_GROUPS) {
    group_barrier();
  } else {
    lane_group_barrier(LANE_GROUP_SIZE);
  }
}

// A work-item starts each exchange by writing either the places that it has itself just read, or
// places that only its lane group has just read.
INLINE void OWN(take_over)(Number* v, local Part* shared) {
  Limbs arriving[ITEM_POINTS] = {0};
  if (BLOCKS > LANE_GROUPS) OWN(barrier)();
  UNROLLED (part, PARTS) {
    if (part > 0) OWN(barrier)();
    JOINED(PREVIOUS, store_outputs)(v, shared, part);
    OWN(barrier)();
    EACH_BUTTERFLY (butterfly, NAME) {
      UNROLLED (i, OWN_LINES * RADIX) {
        set_part(&arriving[butterfly.at + i], part, *OWN(input)(shared, butterfly, i));
      }
    }
  }
  OWN(unpack)(v, arriving);
}

INLINE void OWN(hand_back)(Number* v, local Part* shared) {
  Limbs arriving[ITEM_POINTS] = {0};
  UNROLLED (part, PARTS) {
    if (part > 0) OWN(barrier)();
    EACH_BUTTERFLY (butterfly, NAME) {
      UNROLLED (i, OWN_LINES * RADIX) {
        *OWN(input)(shared, butterfly, i) = part_of(to_limbs(v[butterfly.at + i]), part);
      }
    }
    OWN(barrier)();
    JOINED(PREVIOUS, load_outputs)(arriving, shared, part);
  }
  if (BLOCKS > LANE_GROUPS) OWN(barrier)();
  JOINED(PREVIOUS, unpack)(v, arriving);
}

#endif

INLINE void OWN(forward)(Number* v, local Part* shared, ROOTS_IN const Limbs* roots) {
#if BLOCKS > 1
  JOINED(PREVIOUS, forward)(v, shared, roots);
  OWN(take_over)(v, shared);
#endif
  EACH_BUTTERFLY (butterfly, NAME) {
    OWN(apply_twiddles)(v + butterfly.at, roots, butterfly, false);
    UNROLLED (line, OWN_LINES)
      JOINED(JOINED(butterfly, RADIX), forward)(v + butterfly.at + line * RADIX);
  }
}

INLINE void OWN(inverse)(Number* v, local Part* shared, ROOTS_IN const Limbs* roots) {
  EACH_BUTTERFLY (butterfly, NAME) {
    UNROLLED (line, OWN_LINES)
      JOINED(JOINED(butterfly, RADIX), inverse)(v + butterfly.at + line * RADIX);
    OWN(apply_twiddles)(v + butterfly.at, roots, butterfly, true);
  }
#if BLOCKS > 1
  OWN(hand_back)(v, shared);
  JOINED(PREVIOUS, inverse)(v, shared, roots);
#endif
}
