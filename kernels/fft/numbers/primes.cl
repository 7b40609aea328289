// A real number of the hybrid FFT and NTT: in single precision, and modulo one or two primes.
// The float gives a product's upper bits, and the remainders its lower ones.
//
// A prime p lies below 2^28, and remainders are signed. A reduced one is at most p in size, so
// eight of them add up in 32 bits. Products are Montgomery's: they come divided by 2^32, which the
// tables make up for.

// Not a loop, since Intel's compiler would then keep these numbers in memory.
// clang-format off
#if PRIMES == 1
#define EACH_PRIME(i, statement) { const uint i = 0; statement; }
#else
#define EACH_PRIME(i, statement) { { const uint i = 0; statement; } { const uint i = 1; statement; } }
#endif
// clang-format on

constant int kPrimes[] = {PRIME_LIST};
constant uint kNegatedInverses[] = {NEGATED_INVERSES};  // -1/p modulo 2^32.

typedef struct {
  float approximation;
  int remainders[PRIMES];
} Real;

// A sum of products, before its reduction.
typedef struct {
  float approximation;
  long sums[PRIMES];
} WideReal;

INLINE long signed_product(int a, int b) {
#ifdef HAS_PTX
  long product;
  __asm__("mul.wide.s32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
  return product;
#else
  return (long)a * b;
#endif
}

INLINE long plus_signed_product(long sum, int a, int b) {
#ifdef HAS_PTX
  // Written any other way, this becomes a multiplication and two additions, not one instruction.
  __asm__(
      "{ .reg .b32 l, h; mov.b64 {l, h}, %0; mad.lo.cc.s32 l, %1, %2, l; madc.hi.s32 h, %1, %2, h; "
      "mov.b64 %0, {l, h}; }"
      : "+l"(sum)
      : "r"(a), "r"(b));
  return sum;
#else
  return sum + (long)a * b;
#endif
}

// At most p/2 + |sum| / 2^32 in size. So a sum of up to 8 p^2 gives a reduced remainder.
INLINE int montgomery_reduced(long sum, uint prime) {
#if defined(HAS_PTX)
  const int multiple = as_int((uint)sum * kNegatedInverses[prime]);
  return (int)(plus_signed_product(sum, multiple, kPrimes[prime]) >> 32);
#else
  // The lower halves cancel. Compilers make more instructions of a sum in 64 bits.
  const int multiple = as_int((uint)sum * -kNegatedInverses[prime]);
  return (int)(sum >> 32) - mul_hi(multiple, kPrimes[prime]);
#endif
}

INLINE int montgomery_product(int a, int b, uint prime) {
  return montgomery_reduced(signed_product(a, b), prime);
}

// From up to 8p in size, to at most p/2 + 2^18.
INLINE int barrett_reduced(int a, uint prime) {
  const int reciprocal = (int)(((1L << 42) / kPrimes[prime] + 1) / 2);
  const int quotient = ((a >> 16) * reciprocal + (1 << 24)) >> 25;
  return a - quotient * kPrimes[prime];
}

INLINE Real real_plus(Real a, Real b) {
  a.approximation += b.approximation;
  EACH_PRIME(i, a.remainders[i] += b.remainders[i]);
  return a;
}

INLINE Real real_negated(Real a) {
  a.approximation = -a.approximation;
  EACH_PRIME(i, a.remainders[i] = -a.remainders[i]);
  return a;
}

INLINE Real real_minus(Real a, Real b) {
  return real_plus(a, real_negated(b));
}

INLINE Real real_reduced(Real a) {
  EACH_PRIME(i, a.remainders[i] = barrett_reduced(a.remainders[i], i));
  return a;
}

INLINE WideReal widened(Real a) {
  WideReal wide;
  wide.approximation = a.approximation;
  EACH_PRIME(i, wide.sums[i] = upsample(a.remainders[i], 0u));
  return wide;
}

INLINE WideReal wide_product(Real a, Real b) {
  WideReal wide;
  wide.approximation = a.approximation * b.approximation;
  EACH_PRIME(i, wide.sums[i] = signed_product(a.remainders[i], b.remainders[i]));
  return wide;
}

INLINE WideReal wide_product_plus(Real a, Real b, WideReal sum) {
  sum.approximation = fma(a.approximation, b.approximation, sum.approximation);
  EACH_PRIME(i, sum.sums[i] = plus_signed_product(sum.sums[i], a.remainders[i], b.remainders[i]));
  return sum;
}

INLINE Real narrowed(WideReal wide) {
  Real a;
  a.approximation = wide.approximation;
  EACH_PRIME(i, a.remainders[i] = montgomery_reduced(wide.sums[i], i));
  return a;
}
