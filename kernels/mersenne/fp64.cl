// The number type of the FP64 transform. The butterflies and the line transform use nothing of it
// but these operations.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef double Part;
typedef double2 Number;

INLINE Number plus(Number a, Number b) {
  return a + b;
}

INLINE Number minus(Number a, Number b) {
  return a - b;
}

INLINE Number conjugate(Number a) {
  return (Number)(a.x, -a.y);
}

INLINE Number times_minus_i(Number a) {
  return (Number)(a.y, -a.x);
}

INLINE Number scaled(Number a, Part factor) {
  return a * factor;
}

INLINE Number scaled_plus(Number a, Part factor, Number term) {
  return (Number)(fma(a.x, factor, term.x), fma(a.y, factor, term.y));
}

INLINE Number times(Number a, Number b) {
  return (Number)(fma(a.x, b.x, -a.y * b.y), fma(a.x, b.y, a.y * b.x));
}

INLINE Number times_plus(Number a, Number b, Number term) {
  return (Number)(fma(a.x, b.x, fma(-a.y, b.y, term.x)), fma(a.x, b.y, fma(a.y, b.x, term.y)));
}

INLINE Number squared(Number a) {
  return (Number)(fma(a.x, a.x, -a.y * a.y), (a.x + a.x) * a.y);
}
