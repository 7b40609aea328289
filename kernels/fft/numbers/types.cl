// What every number type shares. A type supplies the complex `Number`, its arithmetic, and the way
// from words to numbers and back; nothing outside this folder knows which type it runs on.
//
// Modular numbers must be reduced now and then, and types differ in when. So a sum goes through
// `for_product` before it is multiplied or stored, and then through `for_sum` if it is added again
// without a product between. One of the two reduces. A sum has up to four terms, of which at most
// two are negated; and up to eight may gather without `for_sum`. A `Product` is a sum of products
// that is not yet `finished`.

// A number as memory holds it.
typedef struct __attribute__((aligned(LIMBS == 1 ? 8 : 16))) {
  ulong at[LIMBS];
} Limbs;

typedef WORD Word;

// A word's weight is a Factor times those that the twiddle factors bring, halved as often as the
// sum of their phases wrapped. digits.cl has the details.
#define MAX_WRAPS 3

// A word of a product before its carry: top * 2^TOP_PLACE + rest.
typedef struct {
  long rest;
  long top;
} Coefficient;

constant Limbs kMinusQuarter = MINUS_QUARTER;

// Entry n (n - 1) / 2 + k describes root k of order n. For an odd prime n it is the even and the
// odd part of that root, and otherwise it is what `rotated` needs. Every index is known when
// compiling.
constant Limbs kSmallRoots[] = {SMALL_ROOTS};

INLINE Limbs small_root_limbs(uint k, uint n) {
  return kSmallRoots[n * (n - 1) / 2 + k % n];
}

INLINE ulong plus_product(ulong sum, uint a, uint b) {
#ifdef HAS_PTX
  // Written any other way, this becomes a multiplication and two additions, not one instruction.
  __asm__(
      "{ .reg .b32 l, h; mov.b64 {l, h}, %0; mad.lo.cc.u32 l, %1, %2, l; madc.hi.u32 h, %1, %2, h; "
      "mov.b64 %0, {l, h}; }"
      : "+l"(sum)
      : "r"(a), "r"(b));
  return sum;
#else
  return sum + (ulong)a * b;
#endif
}

// By under 64 places. The operators take their count modulo 64, at an instruction's cost on NVIDIA.
INLINE long shifted_up(long value, uint places) {
#ifdef HAS_PTX
  __asm__("shl.b64 %0, %0, %1;" : "+l"(value) : "r"(places));
  return value;
#else
  return as_long((ulong)value << places);
#endif
}

INLINE long shifted_down(long value, uint places) {
#ifdef HAS_PTX
  __asm__("shr.s64 %0, %0, %1;" : "+l"(value) : "r"(places));
  return value;
#else
  return value >> places;
#endif
}
