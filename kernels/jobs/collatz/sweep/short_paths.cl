// Finds which paths fall within a few strides. It does not watch their heights, as none of those
// gets high enough for a report.

#define LOOK_AHEAD_STRIDES 2

// How many of `strides` a path outlasts, if it is known to outlast the first few. It takes no
// branch, since some neighbour would nearly always take the other one.
INLINE uint strides_outlasted(local const StrideTable* table, Wide value, int height, uint known,
                              uint strides) {
  uint outlasted = known;
  bool is_up = true;
  UNROLLED (i, MIDDLE_STRIDES) {
    if (i == strides) break;
    const Stride stride = stride_from(table, value);
    if (i >= known) {
      is_up &= height >= stride.least_height - height_after(i * STRIDE_STEPS, 0);
      outlasted += is_up;
    }
    height = plus_triplings(height, stride);
    value = after_one_of(strides - i, value, stride);
  }
  // Spelt so, a caller that only compares it with `strides` needs no count.
  return is_up ? strides : min(outlasted, strides - 1);
}

// What the checksum counts of a path that falls after so many.
INLINE uint late_strides(uint outlasted) {
  return sub_sat(outlasted + 1, (uint)UNCOUNTED_STRIDES);
}

// Clears the bits of the starts that fall. In one flat loop, no work-item waits for its neighbours
// at the end of a word. An empty word takes a turn of the loop too, which changes nothing.
INLINE void take_early_strides(local const StrideTable* table, Leaves leaves, Leaf leaf,
                               local uint* word) {
  const Wide factor = leaves.of_leaf->factor;
  uint first_top = 32 * FIRST_WORD;
  uint bits = *word;
  uint lasting = 0;
  do {
    const uint place = highest_bit(bits);
    const uint top = first_top + place;
    const ulong low = add_product(lower(leaf.image), factor.x, top);
    const Wide value = (Wide)((uint)low, (uint)(low >> 32) + factor.y * top, 0, 0);
    const uint bit = bit_at(place);
    if (strides_outlasted(table, value, leaves.height, LOOK_AHEAD_STRIDES, EARLY_STRIDES) ==
        EARLY_STRIDES)
      lasting |= bits & bit;
    bits &= ~bit;
    if (bits == 0) {
      *word = lasting;
      word += GROUP_SIZE;
      first_top += 32;
      bits = *word;  // After the last word this reads from the ring, and is not used.
      lasting = 0;
    }
  } while (first_top < 256);
}
