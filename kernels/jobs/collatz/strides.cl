// Follows paths STRIDE_STEPS steps at a time, and judges their falls by their heights alone.
// docs/sweep.md proves that this is exact.

#define BIT 306
#define TRIPLING 485
#define MAX_STEPS 1024  // Up to here, heights tell the very step of a fall.
#define STRIDES (1 << STRIDE_STEPS)

// A value's low bits select an entry. Its top 12 bits are the least height from which a path
// outlasts the stride. The rest are a term, such that k odd steps end at
// (value 3^k + term) >> STRIDE_STEPS. The shift drops the term's low byte, so that holds k.
typedef struct {
  uint entries[STRIDES];
  uint factors[STRIDE_STEPS + 1];
} StrideTable;

typedef struct {
  uint entry;
  uint factor;
  uint term;
  int least_height;
} Stride;

// For the whole group.
INLINE void load_strides(local StrideTable* table, global const uint* entries) {
  for (uint i = my_item(); i < STRIDES; i += GROUP_SIZE) table->entries[i] = entries[i];
  if (my_item() == 0) {
    for (uint i = 0, power = 1; i <= STRIDE_STEPS; ++i, power *= 3) table->factors[i] = power;
  }
}

INLINE Stride stride_from(local const StrideTable* table, Wide value) {
  const uint entry = table->entries[masked(value.x, STRIDES - 1)];
  const Stride stride = {entry, entry_at_low_byte(table->factors, entry), entry % (1 << 20),
                         entry >> 20};
  return stride;
}

INLINE int height_after(uint steps, uint odd_steps) {
  return TRIPLING * (int)odd_steps - BIT * (int)steps;
}

INLINE int plus_triplings(int height, Stride stride) {
  return (int)low_byte_times_plus(stride.entry, TRIPLING, (uint)height);
}

// Says whether the result fits.
INLINE bool take_stride(Wide* value, Stride stride) {
  uint overflow;
  *value = wide_times_plus(*value, stride.factor, stride.term, &overflow);
  *value = shifted_down(overflow, *value, STRIDE_STEPS);
  return overflow >> STRIDE_STEPS == 0;
}

// Where only so many strides matter, this one included. The next j steps depend on the low j bits
// alone.
INLINE Wide after_one_of(uint strides, Wide value, Stride stride) {
  return shifted_down(0, low_times_plus(strides * STRIDE_STEPS, value, stride.factor, stride.term),
                      STRIDE_STEPS);
}

// A path, at the beginning of the stride in which it falls.
typedef struct {
  uint low_bits;
  uint steps;
  int height;
  // If one of these is false, the rest means nothing.
  bool is_ordinary;  // It stays below the ceiling, and falls within MAX_STEPS.
  bool fits;         // In 128 bits.
} Fall;

// The path has taken so many steps, and is known to outlast KNOWN_STRIDES more.
INLINE Fall follow_to_fall(local const StrideTable* table, Wide value, uint steps, int height,
                           int ceiling) {
  int highest = height;
  bool fits = true;
  UNROLLED (i, KNOWN_STRIDES) {
    const Stride stride = stride_from(table, value);
    fits &= take_stride(&value, stride);
    steps += STRIDE_STEPS;
    height = plus_triplings(height - BIT * STRIDE_STEPS, stride);
    highest = max(highest, height);
  }
  Fall fall;
  bool is_up;
  do {
    const Stride stride = stride_from(table, value);
    fall.low_bits = value.x;
    fall.height = height;
    highest = max(highest, height);
    is_up = height >= stride.least_height;
    fits &= take_stride(&value, stride);
    steps += STRIDE_STEPS;
    height = plus_triplings(height - BIT * STRIDE_STEPS, stride);
  } while (is_up & (steps <= MAX_STEPS - STRIDE_STEPS));
  fall.steps = steps - STRIDE_STEPS;
  fall.is_ordinary = !is_up && highest + height_after(STRIDE_STEPS, STRIDE_STEPS) < ceiling;
  fall.fits = fits;
  return fall;
}
