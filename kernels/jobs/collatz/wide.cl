// 128-bit integers as four 32-bit limbs, lowest first: the width that GPUs multiply and shift.

typedef uint4 Wide;

INLINE ulong lower(Wide a) {
  return upsample(a.y, a.x);
}

INLINE ulong upper(Wide a) {
  return upsample(a.w, a.z);
}

INLINE Wide wide(ulong high, ulong low) {
  return (Wide)((uint)low, (uint)(low >> 32), (uint)high, (uint)(high >> 32));
}

INLINE Wide wide_plus(Wide a, ulong term) {
  const ulong low = lower(a) + term;
  return wide(upper(a) + (low < term), low);
}

// By fewer than 32 bits. `above` is a fifth limb.
INLINE Wide shifted_down(uint above, Wide a, uint bits) {
  return (Wide)(funnel_shift(a.y, a.x, bits), funnel_shift(a.z, a.y, bits),
                funnel_shift(a.w, a.z, bits), funnel_shift(above, a.w, bits));
}

// a * factor + term, with whatever does not fit left in `overflow`.
INLINE Wide wide_times_plus(Wide a, uint factor, uint term, uint* overflow) {
  const ulong x = add_product(term, a.x, factor);
  const ulong y = add_product(x >> 32, a.y, factor);
  const ulong z = add_product(y >> 32, a.z, factor);
  const ulong w = add_product(z >> 32, a.w, factor);
  *overflow = (uint)(w >> 32);
  return (Wide)((uint)x, (uint)y, (uint)z, (uint)w);
}

// The same, right only in so many low bits. The limbs above those cost nothing.
INLINE Wide low_times_plus(uint bits, Wide a, uint factor, uint term) {
  if (bits <= 32) return (Wide)(a.x * factor + term, 0, 0, 0);
  if (bits <= 64) return wide(0, add_product(upsample(a.y * factor, term), a.x, factor));
  const ulong x = add_product(term, a.x, factor);
  if (bits <= 96) {
    const ulong y = add_product(upsample(a.z * factor, (uint)(x >> 32)), a.y, factor);
    return (Wide)((uint)x, (uint)y, (uint)(y >> 32), 0);
  }
  const ulong y = add_product(x >> 32, a.y, factor);
  return wide(add_product(upsample(a.w * factor, (uint)(y >> 32)), a.z, factor),
              upsample((uint)y, (uint)x));
}

// base + a * times, which must fit.
INLINE Wide plus_multiple(Wide base, Wide a, uint times) {
#ifdef HAS_PTX
  // In C the carries would be found by comparing.
  uint x = base.x, y = base.y, z = base.z, w = base.w;
  __asm__(
      "mad.lo.cc.u32 %0, %4, %8, %0; madc.hi.cc.u32 %1, %4, %8, %1;"
      "madc.lo.cc.u32 %2, %6, %8, %2; madc.hi.u32 %3, %6, %8, %3;"
      "mad.lo.cc.u32 %1, %5, %8, %1; madc.hi.cc.u32 %2, %5, %8, %2; madc.lo.u32 %3, %7, %8, %3;"
      : "+r"(x), "+r"(y), "+r"(z), "+r"(w)
      : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(times));
  return (Wide)(x, y, z, w);
#else
  const Wide multiple = low_times_plus(128, a, times, 0);
  return wide_plus(wide(upper(base) + upper(multiple), lower(base)), lower(multiple));
#endif
}
