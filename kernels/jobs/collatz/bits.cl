// Steps that NVIDIA's compiler, given them in C, spreads over more instructions than they need.

// Where this is an index, it would scale first and mask then, and add the table's address apart.
INLINE uint masked(uint value, uint mask) {
#ifdef HAS_PTX
  __asm__("and.b32 %0, %0, %1;" : "+r"(value) : "r"(mask));
  return value;
#else
  return value & mask;
#endif
}

// The factor must be below 2^16.
INLINE uint low_byte_times_plus(uint word, uint factor, uint term) {
#ifdef HAS_PTX
  __asm__("dp2a.lo.u32.u32 %0, %1, %2, %0;" : "+r"(term) : "r"(factor), "r"(word));
  return term;
#else
  return word % 256 * factor + term;
#endif
}

INLINE uint entry_at_low_byte(local const uint* table, uint word) {
#ifdef HAS_PTX
  return *(local const uint*)(size_t)low_byte_times_plus(word, 4, (uint)(size_t)table);
#else
  return table[word % 256];
#endif
}

// All ones if there is none.
INLINE uint highest_bit(uint bits) {
#ifdef HAS_PTX
  __asm__("bfind.u32 %0, %0;" : "+r"(bits));
  return bits;
#else
  return 31 - clz(bits);
#endif
}

// Any value, past place 31.
INLINE uint bit_at(uint place) {
#ifdef HAS_PTX
  __asm__("shl.b32 %0, 1, %0;" : "+r"(place));
  return place;
#else
  return 1u << place;
#endif
}

// The low word of both, shifted down by `bits` mod 32.
INLINE uint funnel_shift(uint high, uint low, uint bits) {
#ifdef HAS_PTX
  __asm__("shf.r.wrap.b32 %0, %0, %1, %2;" : "+r"(low) : "r"(high), "r"(bits));
  return low;
#else
  return (uint)(upsample(high, low) >> bits % 32);
#endif
}
