// Points: a complex number in each lane of two vectors.

namespace residuum::mersenne::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<double>;
using Real = hn::Vec<Tag>;
inline constexpr Tag kTag;
inline constexpr std::size_t kLanes = hn::MaxLanes(kTag);
inline constexpr std::size_t kPoint = 2 * kLanes;  // In doubles.

struct Point {
  Real real;
  Real imag;
};

template <std::size_t kCount>
using Points = std::array<Point, kCount>;

HWY_INLINE Real splat(double value) {
  return hn::Set(kTag, value);
}

HWY_INLINE Point load(const double* from) {
  return {hn::Load(kTag, from), hn::Load(kTag, from + kLanes)};
}

HWY_INLINE void store(const Point& point, double* to) {
  hn::Store(point.real, kTag, to);
  hn::Store(point.imag, kTag, to + kLanes);
}

template <std::size_t kCount>
HWY_INLINE Points<kCount> load(const double* from, std::size_t step) {
  Points<kCount> points;
  UNROLLED (i, kCount) points[i] = load(from + i * step);
  return points;
}

template <std::size_t kCount>
HWY_INLINE void store(const Points<kCount>& points, double* to, std::size_t step) {
  UNROLLED (i, kCount) store(points[i], to + i * step);
}

// Into the second level of cache.
HWY_INLINE void prefetch(const double* point) {
  constexpr std::size_t kLine = 8;
  UNROLLED (line, (kPoint + kLine - 1) / kLine) __builtin_prefetch(point + line * kLine, 0, 2);
}

HWY_INLINE Point operator+(const Point& a, const Point& b) {
  return {a.real + b.real, a.imag + b.imag};
}

HWY_INLINE Point operator-(const Point& a, const Point& b) {
  return {a.real - b.real, a.imag - b.imag};
}

HWY_INLINE Point operator*(const Point& a, const Point& b) {
  return {hn::NegMulAdd(a.imag, b.imag, a.real * b.real),
          hn::MulAdd(a.real, b.imag, a.imag * b.real)};
}

HWY_INLINE Point squared(const Point& a) {
  return {hn::NegMulAdd(a.imag, a.imag, a.real * a.real), (a.real + a.real) * a.imag};
}

// a + i b
HWY_INLINE Point plus_i(const Point& a, const Point& b) {
  return {a.real - b.imag, a.imag + b.real};
}

// a - i b
HWY_INLINE Point minus_i(const Point& a, const Point& b) {
  return {a.real + b.imag, a.imag - b.real};
}

// a + factor b
HWY_INLINE Point plus_multiple(const Point& a, double factor, const Point& b) {
  return {hn::MulAdd(splat(factor), b.real, a.real), hn::MulAdd(splat(factor), b.imag, a.imag)};
}

// a - factor b
HWY_INLINE Point minus_multiple(const Point& a, double factor, const Point& b) {
  return {hn::NegMulAdd(splat(factor), b.real, a.real),
          hn::NegMulAdd(splat(factor), b.imag, a.imag)};
}

// Takes each two neighbouring runs of so many lanes, and swaps the second of a for the first of b.
template <std::size_t kRun, typename Vector>
HWY_INLINE void swap_runs(Vector& a, Vector& b) {
  const hn::DFromV<Vector> tag;
  const Vector first = a;
  if constexpr (kRun == 1) {
    a = InterleaveLower(tag, first, b);
    b = InterleaveUpper(tag, first, b);
  } else if constexpr (2 * kRun == kLanes) {
    a = ConcatLowerLower(tag, b, first);
    b = ConcatUpperUpper(tag, b, first);
  } else {
    a = OddEvenBlocks(SwapAdjacentBlocks(b), first);
    b = OddEvenBlocks(b, SwapAdjacentBlocks(first));
  }
}

template <std::size_t kRun = 1>
HWY_INLINE void transpose(Points<kLanes>& points) {
  if constexpr (kRun < kLanes) {
    UNROLLED (i, kLanes) {
      if ((i & kRun) != 0) continue;
      swap_runs<kRun>(points[i].real, points[i | kRun].real);
      swap_runs<kRun>(points[i].imag, points[i | kRun].imag);
    }
    transpose<2 * kRun>(points);
  }
}

}  // namespace residuum::mersenne::cpu::HWY_NAMESPACE
