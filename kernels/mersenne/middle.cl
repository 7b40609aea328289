// A third level, for lengths whose rows would not fit one group. Each butterfly spans the MIDDLE
// bands, and belongs to one work-item.

#define MIDDLE_ROUNDS (MAX_POINTS / MIDDLE)

INLINE void transform_middle(uint task, global Number* spectrum, global const Number* roots,
                             bool inverse) {
  const uint first = task * MIDDLE_ROUNDS * GROUP_SIZE + my_item();
  const uint last_butterfly = HEIGHT * WIDTH - 1;
  Number all[MAX_POINTS];
  UNROLLED (at, MAX_POINTS) {
    const uint b = first + at / MIDDLE * GROUP_SIZE;
    const uint index = spectrum_index(b / WIDTH + at % MIDDLE * HEIGHT, b % WIDTH);
    all[at] = b <= last_butterfly ? spectrum[index] : (Number)(0);
  }
  UNROLLED (round, MIDDLE_ROUNDS) {
    const uint b = first + round * GROUP_SIZE;
    if (b > last_butterfly) continue;
    Number* v = all + round * MIDDLE;
    if (inverse) JOINED(MIDDLE_BUTTERFLY, inverse)(v);
    UNROLLED (k, MIDDLE - 1) {
      const Number twiddle = roots[MIDDLE_ROOTS + b / WIDTH * MIDDLE + k + 1];
      v[k + 1] = times(v[k + 1], inverse ? conjugate(twiddle) : twiddle);
    }
    if (!inverse) JOINED(MIDDLE_BUTTERFLY, forward)(v);
    UNROLLED (k, MIDDLE) spectrum[spectrum_index(b / WIDTH + k * HEIGHT, b % WIDTH)] = v[k];
  }
}

KERNEL(GROUP_SIZE) forward_middle(global Number* spectrum, global const Number* roots) {
  transform_middle((uint)get_group_id(0), spectrum, roots, false);
}

KERNEL(GROUP_SIZE) inverse_middle(global Number* spectrum, global const Number* roots) {
  transform_middle((uint)get_group_id(0), spectrum, roots, true);
}
