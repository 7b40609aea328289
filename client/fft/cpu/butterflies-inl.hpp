// Short DFTs in registers, and their twiddle factors.

namespace residuum::mersenne::cpu::HWY_NAMESPACE {

HWY_INLINE void dft(Points<1>& /*x*/) {}

HWY_INLINE void dft(Points<2>& x) {
  x = {x[0] + x[1], x[0] - x[1]};
}

HWY_INLINE void dft(Points<4>& x) {
  const Points<2> even = {x[0] + x[2], x[0] - x[2]};
  const Points<2> odd = {x[1] + x[3], x[1] - x[3]};
  x = {even[0] + odd[0], minus_i(even[1], odd[1]), even[0] - odd[0], plus_i(even[1], odd[1])};
}

HWY_INLINE void dft(Points<8>& x) {
  constexpr double kRootOfHalf = std::numbers::sqrt2 / 2;
  Points<4> even = {x[0], x[2], x[4], x[6]};
  dft(even);
  Points<4> odd = {x[1], x[3], x[5], x[7]};
  dft(odd);
  const Point first = minus_i(odd[1], odd[1]);
  const Point third = plus_i(odd[3], odd[3]);
  x = {even[0] + odd[0],         plus_multiple(even[1], kRootOfHalf, first),
       minus_i(even[2], odd[2]), minus_multiple(even[3], kRootOfHalf, third),
       even[0] - odd[0],         minus_multiple(even[1], kRootOfHalf, first),
       plus_i(even[2], odd[2]),  plus_multiple(even[3], kRootOfHalf, third)};
}

// Of the angle 2 pi k / radix, for a radix of 3, 5 or 7.
constexpr std::array<double, 2> cosine_and_sine(std::size_t k, std::size_t radix) {
  constexpr std::array<std::array<double, 2>, 6> kFirstHalves = {
      {{-0.5, 0.86602540378443864676},
       {0.30901699437494742410, 0.95105651629515357212},
       {-0.80901699437494742410, 0.58778525229247312917},
       {0.62348980185873353053, 0.78183148246802980871},
       {-0.22252093395631440429, 0.97492791218182360702},
       {-0.90096886790241912624, 0.43388373911755812048}}};  // NOLINT(*-std-numbers)
  const std::size_t half = radix / 2;
  const auto [cosine, sine] = kFirstHalves[half * (half - 1) / 2 + std::min(k, radix - k) - 1];
  return {cosine, k <= half ? sine : -sine};
}

// For an odd prime. The outputs k and -k share their cosines and their sines.
template <std::size_t kRadix>
HWY_INLINE void dft(Points<kRadix>& x) {
  constexpr std::size_t kHalf = kRadix / 2;
  static constexpr auto kAngles = [] {
    std::array<std::array<double, 2>, kRadix> angles{};
    for (std::size_t k = 1; k < kRadix; ++k) angles[k] = cosine_and_sine(k, kRadix);
    return angles;
  }();
  const Point first = x[0];
  Points<kHalf> sums;
  Points<kHalf> differences;
  UNROLLED (j, kHalf) {
    sums[j] = x[j + 1] + x[kRadix - 1 - j];
    differences[j] = x[j + 1] - x[kRadix - 1 - j];
    x[0] = x[0] + sums[j];
  }
  UNROLLED (k, kHalf) {
    Point cosines = plus_multiple(first, kAngles[k + 1][0], sums[0]);
    const Real first_sine = splat(kAngles[k + 1][1]);
    Point sines = {first_sine * differences[0].real, first_sine * differences[0].imag};
    UNROLLED (j, kHalf - 1) {
      const auto [cosine, sine] = kAngles[(k + 1) * (j + 2) % kRadix];
      cosines = plus_multiple(cosines, cosine, sums[j + 1]);
      sines = plus_multiple(sines, sine, differences[j + 1]);
    }
    x[k + 1] = minus_i(cosines, sines);
    x[kRadix - 1 - k] = plus_i(cosines, sines);
  }
}

// The three kinds of twiddle factors. Each multiplies the points after the first.
struct NoTwiddles {
  template <std::size_t kRadix>
  HWY_INLINE void apply(Points<kRadix>& /*x*/) const {}
};

struct ScalarTwiddles {
  const double* numbers;

  HWY_INLINE Point at(std::size_t i) const {
    return {splat(numbers[2 * i]), splat(numbers[2 * i + 1])};
  }
  template <std::size_t kRadix>
  HWY_INLINE void apply(Points<kRadix>& x) const {
    UNROLLED (i, kRadix - 1) x[i + 1] = x[i + 1] * at(i);
  }
};

template <std::size_t kRadix>
struct VectorTwiddles {
  Points<kRadix - 1> points;

  HWY_INLINE void apply(Points<kRadix>& x) const {
    UNROLLED (i, kRadix - 1) x[i + 1] = x[i + 1] * points[i];
  }
};

template <std::size_t kRadix>
HWY_INLINE void swap_parts(Points<kRadix>& x) {
  UNROLLED (i, kRadix) x[i] = {x[i].imag, x[i].real};
}

enum class Direction { kForward, kInverse };

template <Direction kDirection, std::size_t kRadix, typename Twiddles>
HWY_INLINE void butterfly(Points<kRadix>& x, const Twiddles& twiddles) {
  if constexpr (kDirection == Direction::kForward) {
    twiddles.apply(x);
    dft(x);
  } else {  // Swapping the parts conjugates every root in between, and costs nothing.
    swap_parts(x);
    dft(x);
    twiddles.apply(x);
    swap_parts(x);
  }
}

// All those of one block, in place.
template <Direction kDirection, std::size_t kRadix, typename Twiddles>
HWY_INLINE void butterflies(double* block, std::size_t stride, const Twiddles& twiddles) {
  const std::size_t step = stride * kPoint;
  for (double* first = block; first != block + step; first += kPoint) {
    Points<kRadix> x = load<kRadix>(first, step);
    butterfly<kDirection>(x, twiddles);
    store(x, first, step);
  }
}

}  // namespace residuum::mersenne::cpu::HWY_NAMESPACE
