// 2^p modulo a candidate q, by Montgomery's method. Numbers have LIMBS limbs of 30 bits, so a
// column of products fits 64 bits and needs no carry. With q below R / 32, where R is 2^(30 LIMBS),
// every value stays below 3q without a subtraction.

#define LIMB_BITS 30
#define LIMB_MASK 0x3FFFFFFFu

// Mirrors the CPU's structure, which says what each field is.
typedef struct {
  uint exponent;
  uint squarings;
  uint level;
  uint doublings;
  uint most_fraction;
} Powering;

// Modulo R.
INLINE void carry(uint* x, const ulong* columns) {
  ulong sum = 0;
  UNROLLED (i, LIMBS) {
    sum = (sum >> LIMB_BITS) + columns[i];
    x[i] = (uint)sum & LIMB_MASK;
  }
}

INLINE void add_multiple(uint* x, ulong value, uint times) {
  ulong columns[LIMBS];
  UNROLLED (i, LIMBS) columns[i] = x[i];
  columns[0] = add_product(columns[0], (uint)value & LIMB_MASK, times);
  columns[1] = add_product(columns[1], (uint)(value >> LIMB_BITS), times);
  carry(x, columns);
}

INLINE float as_real(const uint* x) {
  float real = (float)x[LIMBS - 1];
  UNROLLED (i, LIMBS - 1) real = real * 0x1p30f + (float)x[LIMBS - 2 - i];
  return real;
}

// 2^(level + doublings) modulo q, below 2q, by long division. Each digit of the quotient has up to
// 18 bits, and is guessed a little low.
INLINE void start_power(uint* x, const uint* q, Powering plan) {
  uint minus_q[LIMBS];
  UNROLLED (i, LIMBS) {
    minus_q[i] = LIMB_MASK - q[i] + (i == 0 ? 1 : 0);
    x[i] = i == plan.level / LIMB_BITS ? 1u << plan.level % LIMB_BITS : 0;
  }
  const float reciprocal = (1 - 0x1p-20f) / as_real(q);
  for (uint left = plan.doublings; left > 0;) {
    const uint bits = min(left, 18u);
    const uint digit = (uint)(as_real(x) * reciprocal * (float)(1u << bits));
    ulong columns[LIMBS];
    UNROLLED (i, LIMBS) columns[i] = add_product((ulong)x[i] << bits, digit, minus_q[i]);
    carry(x, columns);
    left -= bits;
  }
}

// -1 / q modulo 2^32. Every candidate is its own inverse modulo 16.
INLINE uint minus_inverse(uint q) {
  uint inverse = q;
  UNROLLED (i, 3) inverse *= 2 - q * inverse;
  return -inverse;
}

// 2^-30 modulo q.
INLINE void limb_inverse(uint* result, const uint* q, uint inverse) {
  ulong sum = add_product(1, q[0], inverse);
  UNROLLED (i, LIMBS) {
    sum >>= LIMB_BITS;
    if (i + 1 < LIMBS) sum = add_product(sum, q[(i + 1) % LIMBS], inverse);
    result[i] = (uint)sum & LIMB_MASK;
  }
}

// x^2 2^doubling / R, a column at a time, so that each carry is the addend of a multiplication. All
// low limbs but the last are folded in with 2^-30, which takes a multiplication less than a round
// of Montgomery's.
INLINE void square(uint* x, uint doubling, const uint* q, uint inverse, const uint* folder) {
  uint old[LIMBS];
  uint low[LIMBS];
  UNROLLED (i, LIMBS) old[i] = x[i];
  ulong sum = 0;
  UNROLLED (column, 2 * LIMBS) {
    UNROLLED (i, LIMBS) {
      const uint j = column - i;
      if (j >= i && j < LIMBS)
        sum = add_product(sum, old[i] << (j > i ? 1 : 0), old[j % LIMBS] << doubling);
      if (i + 1 < LIMBS && j - 1 < LIMBS) sum = add_product(sum, low[i], folder[(j - 1) % LIMBS]);
    }
    if (column < LIMBS)
      low[column % LIMBS] = (uint)sum * (column + 1 < LIMBS ? 1 : inverse) & LIMB_MASK;
    const uint j = column - (LIMBS - 1);
    if (j < LIMBS) sum = add_product(sum, low[LIMBS - 1], q[j % LIMBS]);
    if (column >= LIMBS) x[column % LIMBS] = (uint)sum & (column + 1 < 2 * LIMBS ? LIMB_MASK : ~0u);
    sum >>= LIMB_BITS;
  }
}

// The first 30 bits of (2^p mod q) / q, or one less. To leave Montgomery's form one would add m q
// and divide by R; so m / R is that fraction, and the rest is not needed.
INLINE uint fraction_of(const uint* q, Powering plan) {
  uint x[LIMBS];
  uint folder[LIMBS];
  const uint inverse = minus_inverse(q[0]) & LIMB_MASK;
  limb_inverse(folder, q, inverse);
  start_power(x, q, plan);
  // The bits that are left go out at the top, with a 1 after them to mark their end.
  for (uint bits = (2 * plan.exponent + 1) << (31 - plan.squarings); bits != 1u << 31; bits *= 2)
    square(x, bits >> 31, q, inverse, folder);

  ulong columns[LIMBS];
  UNROLLED (i, LIMBS) columns[i] = x[i];
  UNROLLED (i, LIMBS - 1) {
    const uint multiple = (uint)columns[i] * inverse & LIMB_MASK;
    UNROLLED (j, LIMBS) {
      if (j >= i) columns[j] = add_product(columns[j], multiple, q[(j - i) % LIMBS]);
    }
    columns[i + 1] += columns[i] >> LIMB_BITS;
  }
  return (uint)columns[LIMBS - 1] * inverse & LIMB_MASK;
}
