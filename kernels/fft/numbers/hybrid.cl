// The integers modulo a product of two primes, as a remainder by each, for modular.cl. FIRST and
// SECOND name the parts. A file named after both adds `hybrid_lifted`.

#define OF_FIRST(name) JOINED(FIRST, name)
#define OF_SECOND(name) JOINED(SECOND, name)
#define FIRST_LIMBS (sizeof(OF_FIRST(Number)) / 8)

// Vectors, because compilers keep those in registers more surely than structures.
typedef ulong2 hybrid_Real;
typedef ulong4 hybrid_Number;

INLINE hybrid_Real hybrid(OF_FIRST(Real) first, OF_SECOND(Real) second) {
  return (hybrid_Real)(first, second);
}

INLINE OF_FIRST(Real) first_of(hybrid_Real a) {
  return a.lo;
}

INLINE OF_SECOND(Real) second_of(hybrid_Real a) {
  return (OF_SECOND(Real))a.hi;
}

INLINE hybrid_Real hybrid_plus(hybrid_Real a, hybrid_Real b) {
  return hybrid(OF_FIRST(plus)(first_of(a), first_of(b)),
                OF_SECOND(plus)(second_of(a), second_of(b)));
}

INLINE hybrid_Real hybrid_minus(hybrid_Real a, hybrid_Real b) {
  return hybrid(OF_FIRST(minus)(first_of(a), first_of(b)),
                OF_SECOND(minus)(second_of(a), second_of(b)));
}

INLINE hybrid_Real hybrid_negated(hybrid_Real a) {
  return hybrid(OF_FIRST(negated)(first_of(a)), OF_SECOND(negated)(second_of(a)));
}

INLINE hybrid_Real hybrid_negated_factor(hybrid_Real a) {
  return hybrid(OF_FIRST(negated_factor)(first_of(a)), OF_SECOND(negated_factor)(second_of(a)));
}

INLINE hybrid_Real hybrid_reduced(hybrid_Real a) {
  return hybrid(OF_FIRST(reduced)(first_of(a)), OF_SECOND(reduced)(second_of(a)));
}

INLINE hybrid_Real hybrid_product(hybrid_Real a, hybrid_Real b) {
  return hybrid(OF_FIRST(product)(first_of(a), first_of(b)),
                OF_SECOND(product)(second_of(a), second_of(b)));
}

INLINE hybrid_Real hybrid_add_products(hybrid_Real a, hybrid_Real b, hybrid_Real c, hybrid_Real d) {
  return hybrid(OF_FIRST(add_products)(first_of(a), first_of(b), first_of(c), first_of(d)),
                OF_SECOND(add_products)(second_of(a), second_of(b), second_of(c), second_of(d)));
}

INLINE hybrid_Real hybrid_shifted(hybrid_Real a, uint2 bits) {
  return hybrid(OF_FIRST(shifted)(first_of(a), bits), OF_SECOND(shifted)(second_of(a), bits));
}

INLINE hybrid_Real hybrid_from_word(long word) {
  return hybrid(OF_FIRST(from_word)(word), OF_SECOND(from_word)(word));
}

// Element by element, because Oclgrind crashes on vectors that change their length.
INLINE hybrid_Number hybrid_number(hybrid_Real x, hybrid_Real y) {
  return (hybrid_Number)(first_of(x), second_of(x), first_of(y), second_of(y));
}

INLINE hybrid_Real hybrid_half_of(hybrid_Number a, uint which) {
  return which == 0 ? hybrid(a.s0, (OF_SECOND(Real))a.s1) : hybrid(a.s2, (OF_SECOND(Real))a.s3);
}

INLINE void hybrid_pack(ulong* limbs, hybrid_Real x, hybrid_Real y) {
  OF_FIRST(pack)(limbs, first_of(x), first_of(y));
  OF_SECOND(pack)(limbs + FIRST_LIMBS, second_of(x), second_of(y));
}

INLINE hybrid_Real hybrid_unpacked(const ulong* limbs, uint which) {
  return hybrid(OF_FIRST(unpacked)(limbs, which), OF_SECOND(unpacked)(limbs + FIRST_LIMBS, which));
}
